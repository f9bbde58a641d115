// Describes, for Mote's renderer, what three.js is in the middle of drawing.

import {
  type Camera, FloatType, HalfFloatType, LinearSRGBColorSpace, Matrix4, SRGBColorSpace, Vector4, type WebGLRenderer,
} from "three";
import type { DrawOptions } from "./drawoptions.js";

const viewport = new Vector4();
const cropped = new Matrix4();

/** Returns nothing if no pixel can be drawn. The result lasts until the next call. */
export function currentView(three: WebGLRenderer, gl: WebGL2RenderingContext, camera: Camera): DrawOptions | undefined {
  const { x, y, width, height } = three.getCurrentViewport(viewport);
  const [clipX = x, clipY = y, clipWidth = width, clipHeight = height] = gl.isEnabled(gl.SCISSOR_TEST)
    ? (gl.getParameter(gl.SCISSOR_BOX) as Int32Array)
    : [];
  const left = Math.max(x, clipX);
  const bottom = Math.max(y, clipY);
  const across = Math.min(x + width, clipX + clipWidth) - left;
  const up = Math.min(y + height, clipY + clipHeight) - bottom;
  if (!(across >= 1 && up >= 1)) return undefined;

  // Mote fills its viewport, so a scissor becomes a smaller viewport with that part of the projection.
  cropped.makeScale(width / across, height / up, 1);
  cropped.setPosition((width - across - 2 * (left - x)) / across, (height - up - 2 * (bottom - y)) / up, 0);
  return {
    view: camera.matrixWorldInverse.elements,
    projection: cropped.multiply(camera.projectionMatrix).elements,
    viewport: [left, bottom, across, up],
    framebuffer: gl.getParameter(gl.DRAW_FRAMEBUFFER_BINDING) as WebGLFramebuffer | null,
    depthRange: camera.reversedDepth ? "reversed" : "usual",
    depth: hasLogarithmicDepth(three, camera) ? "none" : "framebuffer",
    writeDepth: !hasLogarithmicDepth(three, camera),
    output: outputOf(three),
  };
}

/** three.js writes plain depth for an orthographic camera, whatever it was asked for. */
export function hasLogarithmicDepth(three: WebGLRenderer, camera: Camera): boolean {
  return three.capabilities.logarithmicDepthBuffer && camera.projectionMatrix.elements[11] !== 0;
}

function outputOf(three: WebGLRenderer): NonNullable<DrawOptions["output"]> {
  const target = three.getRenderTarget();
  if (!target) return three.outputColorSpace === LinearSRGBColorSpace ? "finished-linear" : "finished";
  const { type, colorSpace } = target.texture;
  if (type === HalfFloatType || type === FloatType) return "linear";
  return colorSpace === SRGBColorSpace ? "finished" : "finished-linear";
}

/** Runs a draw with only the first texture of a render target in use, since WebGL refuses a shader that leaves others out. */
export function intoFirstTexture(three: WebGLRenderer, gl: WebGL2RenderingContext, draw: () => void): void {
  const textures = three.getRenderTarget()?.textures ?? [];
  if (textures.length < 2) return draw();
  gl.drawBuffers([gl.COLOR_ATTACHMENT0]);
  try {
    draw();
  } finally {
    gl.drawBuffers(textures.map((_, index) => gl.COLOR_ATTACHMENT0 + index));
  }
}
