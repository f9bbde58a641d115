// The extension EXT_clip_control, for which TypeScript's library has no type.

export interface ClipControl {
  readonly CLIP_ORIGIN_EXT: number;
  readonly CLIP_DEPTH_MODE_EXT: number;
  readonly LOWER_LEFT_EXT: number;
  readonly NEGATIVE_ONE_TO_ONE_EXT: number;
  clipControlEXT(origin: number, depth: number): void;
}

/** Returns null if the browser lacks it. */
export function clipControlOf(gl: WebGL2RenderingContext): ClipControl | null {
  return gl.getExtension("EXT_clip_control") as ClipControl | null;
}
