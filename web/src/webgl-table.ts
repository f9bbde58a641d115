// What is remembered of one WebGL context.

import { type ClipControl, clipControlOf } from "./clipcontrol.js";

/** Table gives a context's objects the numbers that OpenGL calls names, and keeps track of where its textures are. */
export class Table {
  /** The first names are kept for objects of the host's. */
  static readonly mostBorrowed = 8;

  readonly gl: WebGL2RenderingContext;
  readonly clipControl: ClipControl | null;

  readonly #names: { last: number };
  readonly #objects = new Map<number, object | null>();
  readonly #parts = new Map<number, number[]>(); // a program's uniforms
  #borrowed = 0;

  // All by name.
  readonly #attached = new Map<number, number[]>(); // a framebuffer's textures: its depth, and then its colours
  readonly #units = new Uint32Array(64); // the 2D texture of each
  #unit = 0;
  #drawingTo = 0;
  #readingFrom = 0;

  /** All tables count their names together. */
  constructor(gl: WebGL2RenderingContext, names: { last: number }) {
    this.gl = gl;
    this.clipControl = clipControlOf(gl);
    this.#names = names;
  }

  get(name: number): object | null {
    return this.#objects.get(name) ?? null;
  }

  add(object: object | null): number {
    if (object === null) return 0;
    this.#objects.set(++this.#names.last, object);
    return this.#names.last;
  }

  /** Adds an object that is removed with its owner. */
  addPart(owner: number, object: object): number {
    const name = this.add(object);
    this.#parts.set(owner, [...(this.#parts.get(owner) ?? []), name]);
    return name;
  }

  remove(name: number): object | null {
    const object = this.get(name);
    for (const part of this.#parts.get(name) ?? []) this.#objects.delete(part);
    this.#parts.delete(name);
    this.#attached.delete(name);
    this.#objects.delete(name);
    return object;
  }

  borrow(object: object): number {
    if (this.#borrowed === Table.mostBorrowed) throw new Error("Mote has borrowed too many WebGL objects for one frame");
    this.#objects.set(++this.#borrowed, object);
    return this.#borrowed;
  }

  returnBorrowed(): void {
    for (; this.#borrowed > 0; this.#borrowed--) this.#objects.set(this.#borrowed, null);
  }

  activate(unit: number): void {
    this.#unit = unit - this.gl.TEXTURE0;
    this.gl.activeTexture(unit);
  }

  bindTexture(target: number, name: number): void {
    if (target === this.gl.TEXTURE_2D) this.#units[this.#unit] = name;
    this.gl.bindTexture(target, this.get(name));
  }

  bindFramebuffer(target: number, name: number): void {
    if (target !== this.gl.READ_FRAMEBUFFER) this.#drawingTo = name;
    if (target !== this.gl.DRAW_FRAMEBUFFER) this.#readingFrom = name;
    this.gl.bindFramebuffer(target, this.get(name));
  }

  attach(target: number, attachment: number, kind: number, name: number, level: number): void {
    const { gl } = this;
    const framebuffer = target === gl.READ_FRAMEBUFFER ? this.#readingFrom : this.#drawingTo;
    const textures = this.#attached.get(framebuffer) ?? [];
    textures[attachment === gl.DEPTH_ATTACHMENT ? 0 : 1 + attachment - gl.COLOR_ATTACHMENT0] = name;
    this.#attached.set(framebuffer, textures);
    gl.framebufferTexture2D(target, attachment, kind, this.get(name), level);
  }

  /** WebGL refuses to draw into a texture that a sampler could read, even in dead code. So such textures step aside. */
  draw(mode: number, first: number, count: number, instances: number): void {
    this.#showTargets(false);
    this.gl.drawArraysInstanced(mode, first, count, instances);
    this.#showTargets(true);
  }

  #showTargets(shown: boolean): void {
    const { gl } = this;
    const targets = this.#attached.get(this.#drawingTo);
    if (targets === undefined) return;
    for (let unit = 0; unit < this.#units.length; unit++) {
      const name = this.#units[unit] ?? 0;
      if (name === 0 || !targets.includes(name)) continue;
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(gl.TEXTURE_2D, shown ? this.get(name) : null);
      gl.activeTexture(gl.TEXTURE0 + this.#unit);
    }
  }

  /** Undoes what a host may have set and the renderer never does, and empties so many texture units. */
  reset(units: number): void {
    const { gl, clipControl } = this;
    this.#units.fill(0);
    for (let unit = units - 1; unit >= 0; unit--) {
      this.activate(gl.TEXTURE0 + unit);
      gl.bindTexture(gl.TEXTURE_2D, null);
      gl.bindTexture(gl.TEXTURE_2D_ARRAY, null);
      gl.bindSampler(unit, null);
    }
    gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, null);
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
    gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, false);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, false);
    gl.pixelStorei(gl.UNPACK_ALIGNMENT, 4);
    gl.pixelStorei(gl.UNPACK_ROW_LENGTH, 0);
    gl.pixelStorei(gl.UNPACK_IMAGE_HEIGHT, 0);
    gl.pixelStorei(gl.UNPACK_SKIP_PIXELS, 0);
    gl.pixelStorei(gl.UNPACK_SKIP_ROWS, 0);
    gl.pixelStorei(gl.UNPACK_SKIP_IMAGES, 0);
    gl.pixelStorei(gl.PACK_ALIGNMENT, 4);
    gl.pixelStorei(gl.PACK_ROW_LENGTH, 0);
    gl.pixelStorei(gl.PACK_SKIP_PIXELS, 0);
    gl.pixelStorei(gl.PACK_SKIP_ROWS, 0);
    gl.disable(gl.STENCIL_TEST);
    gl.disable(gl.RASTERIZER_DISCARD);
    gl.disable(gl.SAMPLE_ALPHA_TO_COVERAGE);
    gl.disable(gl.SAMPLE_COVERAGE);
    gl.colorMask(true, true, true, true);
    gl.frontFace(gl.CCW);
    gl.depthRange(0, 1);
    clipControl?.clipControlEXT(clipControl.LOWER_LEFT_EXT, clipControl.NEGATIVE_ONE_TO_ONE_EXT);
  }
}
