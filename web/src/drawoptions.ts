import type { Engine } from "./engine.js";
import type { Instance } from "./instance.js";
import type { Vec3 } from "./space.js";

// These are in the order of the renderer's constants.
const DEPTH_RANGES = ["usual", "zero-to-one", "reversed"] as const;
const OUTPUTS = ["finished", "finished-linear", "linear"] as const;
const TONE_MAPS = ["none", "filmic", "shoulder"] as const;

/** One distant lamp and a sky. The colours are linear. */
export interface Light {
  /** The way to the lamp. */
  toward: Vec3;
  color: Vec3;
  ambient: Vec3;
}

/** How light is turned into a picture. What is left out has the default of the node scene.picture. */
export interface Grading {
  /** In stops, on top of each effect's own. */
  exposure?: number;
  bloom?: number;
  bloomThreshold?: number;
  bloomSpread?: number;
  toneMap?: (typeof TONE_MAPS)[number];
}

/** Describes one draw. */
export interface DrawOptions {
  /** Sixteen numbers by columns, from the game's world to the camera's space. */
  view: ArrayLike<number>;
  /** From there to clip space. It may be orthographic, off centre or upside down, and needs no far plane. */
  projection: ArrayLike<number>;
  /** Where the projection puts the near and far planes: at -1 and 1, which is the default; at 0 and 1; or at 1 and 0. */
  depthRange?: (typeof DEPTH_RANGES)[number];
  /** The default is null, which is the canvas. It must read from the one colour attachment that it draws into. */
  framebuffer?: WebGLFramebuffer | null;
  /** The left, the bottom, the width and the height, in pixels. For the canvas, the default is all of it. */
  viewport?: ArrayLike<number>;
  /** The solids that hide particles. The default is the framebuffer's own depth, if it has any. A texture has its size. */
  depth?: "framebuffer" | "none" | WebGLTexture;
  /**
   * What the framebuffer holds.
   * - "finished", the default, is sRGB. Particles get their bloom and tone map, as in the editor.
   * - "finished-linear" is the same picture as linear light, for a host that encodes it later.
   * - "linear" is light of any strength, for a host with its own bloom and tone map.
   */
  output?: (typeof OUTPUTS)[number];
  /** Adds the depth of opaque particles to the framebuffer's. */
  writeDepth?: boolean;
  /** Replaces the viewport by the particles alone, with premultiplied alpha. Haze then has nothing to shift. */
  alone?: boolean;
  /** The instances to draw. The default is all. */
  only?: readonly Instance[] | undefined;
  /** Takes the place of the effects' own light. */
  light?: Light | undefined;
  /** Takes the place of the first effect's. */
  grading?: Grading | undefined;
  /** First compiles every shader that the loaded effects can need. Set it for one draw after loading, and no later one stalls. */
  prepare?: boolean;
  /** The default is true. A host that resets its own record of the state, as three.js can, saves time with false. */
  restoreState?: boolean;
}

function choice<T extends string>(what: string, choices: readonly T[], chosen: T | undefined): number {
  const index = chosen === undefined ? 0 : choices.indexOf(chosen);
  if (index < 0) throw new RangeError(`there is no ${what} "${chosen}"; there are ${choices.join(", ")}`);
  return index;
}

const NO_VECTOR = [0, 0, 0];

/** Writes options where cmd/wasm/draw.go reads them. */
export class DrawRequest {
  readonly #engine: Engine;
  readonly #gl: WebGL2RenderingContext;
  readonly #first: number;
  #at = 0;
  /** A framebuffer's format is taken to last as long as its viewport's size does. */
  readonly #formats = new WeakMap<object, { key: number; width: number; height: number }>();
  #lastKey = 0;
  readonly #canvasBox = [0, 0, 0, 0];

  constructor(engine: Engine, gl: WebGL2RenderingContext) {
    this.#engine = engine;
    this.#gl = gl;
    this.#first = engine.exports.drawRequestAddress() >>> 2;
  }

  /** The context must be in use. */
  write(options: DrawOptions): void {
    const { graphics } = this.#engine;
    const { framebuffer = null, depth = "framebuffer", light, grading } = options;
    const viewport = options.viewport ?? this.#wholeCanvas(framebuffer);
    this.#at = this.#first;
    this.#floats("the view", options.view, 16);
    this.#floats("the projection", options.projection, 16);
    this.#floats("the way to the light", light ? light.toward : NO_VECTOR, 3);
    this.#floats("the light's color", light ? light.color : NO_VECTOR, 3);
    this.#floats("the ambient light", light ? light.ambient : NO_VECTOR, 3);
    this.#float(grading?.exposure ?? 0);
    this.#float(grading?.bloom ?? 0);
    this.#float(grading?.bloomThreshold ?? 1);
    this.#float(grading?.bloomSpread ?? 0.65);

    if (viewport.length !== 4) throw new TypeError("the viewport must be an array of 4 numbers");
    for (let i = 0; i < 4; i++) this.#word(Math.round(viewport[i] ?? 0));
    this.#word(graphics.borrow(framebuffer));
    this.#word(depth instanceof WebGLTexture ? graphics.borrow(depth) : 0);
    this.#word(this.#formatKey(framebuffer ?? this.#gl, viewport[2] ?? 0, viewport[3] ?? 0));
    if (!(depth instanceof WebGLTexture) && depth !== "framebuffer" && depth !== "none") {
      throw new TypeError('the depth must be "framebuffer", "none" or a WebGLTexture');
    }
    this.#word(depth === "framebuffer" ? 0 : depth === "none" ? 2 : 1);
    this.#word(choice("depth range", DEPTH_RANGES, options.depthRange));
    this.#word(choice("output", OUTPUTS, options.output));
    this.#word(choice("tone map", TONE_MAPS, grading?.toneMap));
    this.#word(options.writeDepth ? 1 : 0);
    this.#word(options.alone ? 1 : 0);
    this.#word(options.prepare ? 1 : 0);
    this.#word(light ? 1 : 0);
    this.#word(grading ? 1 : 0);
    if (options.only) this.#instances(options.only);
  }

  #wholeCanvas(framebuffer: WebGLFramebuffer | null): number[] {
    if (framebuffer !== null) throw new TypeError("a draw into a framebuffer needs a viewport");
    this.#canvasBox[2] = this.#gl.drawingBufferWidth;
    this.#canvasBox[3] = this.#gl.drawingBufferHeight;
    return this.#canvasBox;
  }

  #formatKey(target: object, width: number, height: number): number {
    let known = this.#formats.get(target);
    if (known?.width !== width || known.height !== height) {
      known = { key: ++this.#lastKey, width, height };
      this.#formats.set(target, known);
    }
    return known.key;
  }

  #instances(instances: readonly Instance[]): void {
    const { exports, heap, reply } = this.#engine;
    const address = exports.requestBytes(8 * instances.length) >>> 0;
    reply.check(address);
    for (let i = 0; i < instances.length; i++) heap.data.setFloat64(address + 8 * i, instances[i]?.id ?? 0, true);
  }

  #floats(what: string, values: ArrayLike<number>, count: number): void {
    if (values?.length !== count) throw new TypeError(`${what} must be an array of ${count} numbers`);
    this.#engine.heap.floats.set(values, this.#at);
    this.#at += count;
  }

  #float(value: number): void {
    this.#engine.heap.floats[this.#at++] = value;
  }

  #word(value: number): void {
    this.#engine.heap.ints[this.#at++] = value;
  }
}
