import type { Engine } from "../src/engine.js";
import type { Exports, Worked } from "../src/exports.js";
import { setState } from "./dom.js";
import { joined } from "./parts.js";

/** The functions of cmd/wasm/show.go. */
interface ShowExports extends Exports {
  showOpen(effectBytes: number): Worked;
  showRestart(): Worked;
  showApproach(seconds: number): Worked;
  showSet(count: number): Worked;
  showResetParameters(): void;
  showOrbit(right: number, down: number): void;
  showPan(right: number, down: number): void;
  showZoom(steps: number): void;
  showResetCamera(): void;
  showDraw(width: number, height: number, wider: number): Worked;
  showDropGraphics(): void;
}

/** Returns a canvas's context, or says why there is none. */
export function contextOf(canvas: HTMLCanvasElement): WebGL2RenderingContext {
  // The renderer has targets of its own, and only copies the finished picture here.
  const gl = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false, powerPreference: "high-performance" });
  if (!gl) throw new Error("This page needs WebGL 2, which this browser lacks or has turned off");
  return gl;
}

/** The effect on its stage, in a canvas. See internal/showcase. */
export class Show {
  /** Called when a lost context is back, and the canvas is blank. */
  onRestored: () => void = () => undefined;
  readonly #engine: Engine;
  readonly #exports: ShowExports;
  readonly #gl: WebGL2RenderingContext;
  #seconds = 0;

  constructor(engine: Engine, gl: WebGL2RenderingContext, effect: Uint8Array, stage: Uint8Array) {
    this.#engine = engine;
    this.#exports = engine.exports as ShowExports;
    this.#gl = gl;
    engine.request.file(joined([effect, stage]));
    engine.reply.check(this.#exports.showOpen(effect.length));
    gl.canvas.addEventListener("webglcontextlost", (event) => {
      // A browser restores a context only if it is asked to, in this way.
      event.preventDefault();
      engine.graphics.use(gl);
      this.#exports.showDropGraphics();
      engine.graphics.forget(gl);
      setState("waiting", "The browser has taken the graphics away. If the picture does not come back, load the page again.");
    });
    gl.canvas.addEventListener("webglcontextrestored", () => this.onRestored());
  }

  /** The time that it has reached. */
  get seconds(): number {
    return this.#seconds;
  }

  restart(): void {
    this.#seconds = 0;
    this.#engine.reply.check(this.#exports.showRestart());
  }

  /** Plays on to a later time, but stops short once so many milliseconds are spent. */
  approach(seconds: number, patience = Infinity): void {
    const deadline = performance.now() + patience;
    while (this.#seconds < seconds) {
      this.#seconds = this.#engine.reply.of(this.#exports.showApproach(seconds)).number();
      if (performance.now() > deadline) return;
    }
  }

  set(name: string, value: readonly number[]): void {
    const { request, reply } = this.#engine;
    request.name(name);
    reply.check(this.#exports.showSet(request.floats("a parameter's value", value, 1, 4)));
  }

  /** Takes effect at the next restart. */
  resetParameters(): void {
    this.#exports.showResetParameters();
  }

  /** Takes shares of the view's height. */
  orbit(right: number, down: number): void {
    this.#exports.showOrbit(right, down);
  }

  /** Takes shares of the view's height. */
  pan(right: number, down: number): void {
    this.#exports.showPan(right, down);
  }

  /** Moves in by steps of a mouse wheel. */
  zoom(steps: number): void {
    this.#exports.showZoom(steps);
  }

  resetCamera(): void {
    this.#exports.showResetCamera();
  }

  /** Gives the canvas a size in pixels, and fills it. The view takes in `wider` times as much as the camera's. */
  draw(width: number, height: number, wider = 1): void {
    const gl = this.#gl;
    if (gl.isContextLost()) return;
    if (gl.canvas.width !== width || gl.canvas.height !== height) Object.assign(gl.canvas, { width, height });
    this.#engine.graphics.use(gl);
    const worked = this.#exports.showDraw(gl.drawingBufferWidth, gl.drawingBufferHeight, wider);
    if (gl.isContextLost()) return;
    this.#engine.reply.check(worked);
    if (document.body.dataset["state"] !== "ready") setState("ready");
  }
}
