import { type Container, type Point, type PointData, type Renderer as PixiRenderer, WebGLRenderer } from "pixi.js";
import type { Grading, Light } from "./drawoptions.js";
import type { Effect } from "./effect.js";
import type { Engine } from "./engine.js";
import type { EffectView } from "./pixi-containers.js";
import { Painter } from "./pixi-painter.js";
import { Plane } from "./pixi-plane.js";
import type { Triple, Vec3 } from "./space.js";
import { type Settings, World, type WorldEvent } from "./world.js";

/** What is fixed for the life of a stage. */
export interface StageSettings extends Omit<Settings, "axes" | "unitsPerMeter"> {
  /** The default is 100. */
  pixelsPerMeter?: number;
  /** How far the camera looks down, in radians. The default is 0, for a view from the side; π/2 is from above. */
  tilt?: number;
  /**
   * The container that scrolls. Particles move with it, and an effect that moves inside it leaves them behind.
   * For an effect outside it, and by default, that is the root of the effect's tree.
   */
  space?: Container;
}

/** Plays and draws the effects of one PixiJS renderer. */
export class EffectStage {
  /** Has the budget and the colliders. It measures in metres, with Y up. */
  readonly world: World;
  readonly space: Container | undefined;
  /** Takes the place of the effects' own light. */
  light: Light | undefined;
  /** Takes the place of the effects' own bloom and tone map. */
  grading: Grading | undefined;
  /** @internal */
  readonly plane: Plane;
  /** @internal */
  readonly painter: Painter;
  /** @internal */
  readonly views = new Set<EffectView>();
  readonly #pixi: WebGLRenderer;
  readonly #withPixi = { destroy: (): void => this.#free() };
  #destroyed = false;

  /** Throws a readable error unless the renderer draws with WebGL 2. */
  constructor(renderer: PixiRenderer, engine: Engine, settings: StageSettings = {}) {
    if (!renderer) throw new TypeError("there is no PixiJS renderer yet; wait for app.init() first");
    if (!(renderer instanceof WebGLRenderer)) {
      throw new TypeError(`Mote draws with WebGL 2, but PixiJS is using ${renderer.name}; give app.init() preference: "webgl"`);
    }
    const { pixelsPerMeter = 100, tilt = 0, space, ...worlds } = settings;
    this.#pixi = renderer;
    this.space = space;
    this.plane = new Plane(pixelsPerMeter, tilt);
    this.world = new World(engine, worlds);
    try {
      this.painter = new Painter(renderer, engine, this.world, this.plane);
    } catch (error) {
      this.world.dispose();
      throw error;
    }
    renderer.runners.destroy.add(this.#withPixi);
  }

  /** Fetches a .moteplay file. One effect serves any number of containers. */
  load(address: string | URL): Promise<Effect> {
    return this.world.fetch(address);
  }

  /** Takes each effect to its container's place, moves the world on, and returns its events. Call it after the game has moved. */
  update(seconds: number): readonly WorldEvent[] {
    for (const view of this.views) view.follow();
    this.world.update(seconds);
    const events = this.world.events();
    for (const view of this.views) view.updated();
    return events;
  }

  /** Compiles every shader that the loaded effects can need, so that no later frame stalls. */
  prepare(): void {
    this.painter.rehearse({ only: [], prepare: true });
  }

  /** Converts a point of the space, for triggers, colliders and the observer. */
  toMeters(point: PointData): Triple {
    return this.plane.toMeters(point);
  }

  /** Converts a position in the world, such as an event's, to a point of the space. */
  toPixels(position: Vec3): Point {
    return this.plane.toPixels(position);
  }

  /** Destroys the stage's containers, its world and all that it drew with. Destroying Pixi's renderer does so too. */
  destroy(): void {
    if (!this.#destroyed) this.#pixi.runners.destroy.remove(this.#withPixi);
    this.#free();
  }

  #free(): void {
    if (this.#destroyed) return;
    this.#destroyed = true;
    for (const view of this.views) view.destroy();
    this.painter.destroy();
    this.world.dispose();
  }
}
