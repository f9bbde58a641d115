import { type DrawOptions, DrawRequest } from "./drawoptions.js";
import type { Engine } from "./engine.js";
import { saveState } from "./glstate.js";
import type { Triple } from "./space.js";
import type { World } from "./world.js";

/** A light on a particle. At a distance d it gives color × (1 - (d / radius)⁴)² / d², and beyond the radius nothing. */
export interface Lamp {
  position: Triple;
  radius: number;
  /** Linear. */
  color: Triple;
}

/** Draws worlds into a WebGL 2 context with the editor's own renderer. It is quickest if it keeps to one world and one size. */
export class Renderer {
  readonly engine: Engine;
  readonly gl: WebGL2RenderingContext;
  readonly #request: DrawRequest;
  /** The module's renderer, or 0 if there is none since the context was lost. */
  #id = 0;
  #calls = 0;
  #disposed = false;

  /** Takes what `canvas.getContext("webgl2")` returns, and throws a readable error if that cannot draw effects. */
  constructor(engine: Engine, gl: WebGL2RenderingContext | null) {
    if (!gl) throw new Error("Mote needs WebGL 2, which this browser lacks or has turned off");
    if (typeof gl.createSampler !== "function") throw new TypeError('Mote needs WebGL 2; get the context with "webgl2"');
    this.engine = engine;
    this.gl = gl;
    this.#request = new DrawRequest(engine, gl);
    this.#guarded(true, () => this.#open());
    gl.canvas.addEventListener("webglcontextlost", this.#onLost);
  }

  /**
   * Lays a world over the picture in a framebuffer. Instances in view count as seen, for the budget.
   * While the context is lost this does nothing, and once it is restored the next draw makes again all that it needs.
   */
  draw(world: World, options: DrawOptions): void {
    if (this.#disposed) throw new Error("the renderer has been disposed of");
    if (world.engine !== this.engine) throw new Error("the world and the renderer belong to different engines");
    const { exports, graphics, reply } = this.engine;
    this.#calls = 0;
    this.#guarded(options.restoreState ?? true, () => {
      this.#open();
      graphics.use(this.gl);
      this.#request.write(options);
      this.#calls = reply.of(exports.rendererDraw(this.#id, world.id, options.only ? 0 : 1)).number();
    });
  }

  /** The number of draw calls that the last draw made. */
  get calls(): number {
    return this.#calls;
  }

  /** The particles' lights that reached into the last draw, for the game to light its own models with. */
  get lamps(): Lamp[] {
    if (this.#id === 0) return [];
    const reply = this.engine.reply.of(this.engine.exports.rendererLamps(this.#id));
    return reply.list(() => ({ position: reply.triple(), radius: reply.number(), color: reply.triple() }));
  }

  /** Frees all that it has made in the context. A second call does nothing. */
  dispose(): void {
    this.#disposed = true;
    this.gl.canvas.removeEventListener("webglcontextlost", this.#onLost);
    this.#close();
  }

  #open(): void {
    if (this.#id !== 0) return;
    this.engine.graphics.use(this.gl);
    this.#id = this.engine.reply.of(this.engine.exports.rendererNew()).number();
  }

  #close(): void {
    const id = this.#id;
    if (id === 0) return;
    this.#id = 0;
    this.engine.graphics.use(this.gl);
    this.engine.reply.check(this.engine.exports.rendererFree(id));
  }

  readonly #onLost = (event: Event): void => {
    // A browser restores a context only if it is asked to, in this way.
    event.preventDefault();
    this.#close();
    this.engine.graphics.forget(this.gl);
  };

  #guarded(restoreState: boolean, work: () => void): void {
    const { gl } = this;
    if (gl.isContextLost()) return;
    const restore = restoreState ? saveState(gl) : undefined;
    try {
      try {
        work();
      } catch {
        // An error that the host left waiting is taken for Mote's. Looking for one before each draw would wait for the GPU.
        for (let left = 8; left > 0 && gl.getError() !== gl.NO_ERROR; ) left--;
        if (!gl.isContextLost()) work();
      }
    } finally {
      if (!gl.isContextLost()) restore?.();
    }
  }
}
