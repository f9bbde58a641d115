import {
  BufferGeometry, type Camera, type Object3D, type PointLight, Points, PointsMaterial, type Scene, Vector3, type WebGLRenderer,
} from "three";
import { Complaints } from "./complaints.js";
import type { DrawOptions, Grading, Light } from "./drawoptions.js";
import type { Effect } from "./effect.js";
import type { Engine } from "./engine.js";
import type { Instance } from "./instance.js";
import { Renderer } from "./renderer.js";
import { LightPool } from "./three-lights.js";
import { EffectObject, membersOf } from "./three-object.js";
import { currentView, hasLogarithmicDepth, intoFirstTexture } from "./three-view.js";
import { type Settings, World, type WorldEvent } from "./world.js";

/** What is fixed for the life of a stage. */
export interface StageSettings extends Settings {
  /** How many `PointLight`s pass the particles' light on to the scene. The default is none. */
  lights?: number;
}

const point = new Vector3();

/**
 * Plays and draws all the effects of one scene, to which it is added once. Where it stands makes no difference.
 *
 * To three.js it is a see-through cloud of no points. That gives it a turn in each render, which `renderOrder` places,
 * and keeps it out of code that looks for meshes.
 */
export class EffectStage extends Points<BufferGeometry, PointsMaterial> {
  override readonly type: string = "EffectStage";
  /** For colliders, the budget, and effects that come as bytes. The stage updates it and takes its events. */
  readonly world: World;
  /** The object whose place effects read as their parameter "observer", and from which the budget measures. */
  observer: Object3D | undefined;
  /** Takes the place of the effects' own light. */
  light: Light | undefined;
  /** Takes the place of the first effect's bloom and tone map. */
  grading: Grading | undefined;
  /** Says what the picture holds, where the kind of render target would mislead. */
  output: DrawOptions["output"];
  readonly #pool: LightPool;
  readonly #renderers = new Map<WebGL2RenderingContext, Renderer>();
  readonly #found = new Set<EffectObject>();
  readonly #complaints = new Complaints();
  #calls = 0;
  #prepares = false;
  #disposed = false;

  constructor(engine: Engine, settings: StageSettings = {}) {
    super(new BufferGeometry(), new PointsMaterial({ transparent: true, depthWrite: false, fog: false }));
    this.#pool = new LightPool(this, settings.lights ?? 0);
    this.world = new World(engine, settings);
    this.frustumCulled = false;
    this.renderOrder = 1000;
    this.layers.enableAll();
  }

  /** The pool of lights. Those that no particle needs have an intensity of 0. */
  get lights(): readonly PointLight[] {
    return this.#pool.lights;
  }

  /** The number of draw calls that it made in the last render. `renderer.info` does not count them. */
  get calls(): number {
    return this.#calls;
  }

  /** Fetches a .moteplay file, for any number of `EffectObject`s. */
  load(address: string | URL): Promise<Effect> {
    return this.world.fetch(address);
  }

  /** Has the next render compile every shader that the loaded effects can need, so that no later one stalls. */
  prepare(): void {
    this.#prepares = true;
  }

  /** Moves all effects on, and returns the world's events. Call it once the objects have moved, and before rendering. */
  update(seconds: number): readonly WorldEvent[] {
    if (this.#disposed) throw new Error("the stage has been disposed of");
    const members = membersOf(this.world);
    const found = this.#found;
    found.clear();
    rootOf(this).traverse(this.#find);
    for (const object of members) if (!found.has(object)) object.leave();
    for (const object of found) {
      if (members.has(object)) object.follow();
      else if (object.autoplay) object.play();
    }
    if (this.observer) this.world.setObserver(this.observer.getWorldPosition(point).toArray());
    this.world.update(seconds);
    this.#pool.place();
    const events = this.world.events();
    const notices = noticesByInstance(events);
    for (const object of found) object.report(notices);
    return events;
  }

  /** three.js calls this in the stage's turn, with the picture so far still bound. */
  override onAfterRender(three: WebGLRenderer, scene: Scene, camera: Camera): void {
    // A pass with a material of its own is after depths or normals, and not a picture.
    if (this.#disposed || scene.overrideMaterial) return;
    try {
      this.#draw(three, scene, camera);
    } catch (error) {
      // To throw in the middle of a render would leave three.js's stacks unbalanced.
      this.#complaints.cannotDraw(error);
    }
  }

  override clone(): this {
    throw new Error("an EffectStage cannot be cloned; make a new one for each scene, and load its effects with that");
  }

  /** Leaves the scene, and frees its world, its effects and all that it has made on the GPU. A second call does nothing. */
  override dispose(): void {
    if (this.#disposed) return;
    this.#disposed = true;
    this.removeFromParent();
    for (const object of membersOf(this.world)) object.leave();
    this.#found.clear();
    for (const renderer of this.#renderers.values()) renderer.dispose();
    this.#renderers.clear();
    for (const part of [this.world, this.geometry, this.material, ...this.lights]) part.dispose();
    super.dispose();
  }

  readonly #find = (object: Object3D): void => {
    if (object instanceof EffectObject && object.effect.world === this.world) this.#found.add(object);
  };

  #draw(three: WebGLRenderer, scene: Scene, camera: Camera): void {
    const gl = three.getContext() as WebGL2RenderingContext;
    this.#calls = 0;
    const view = currentView(three, gl, camera);
    if (!view) return;
    if (hasLogarithmicDepth(three, camera)) {
      this.#complaints.say("warn", "Mote cannot read logarithmic depth, so nothing hides effects; use reversedDepthBuffer instead");
    }
    const renderer = this.#renderers.get(gl) ?? new Renderer(this.world.engine, gl);
    this.#renderers.set(gl, renderer);
    for (const object of membersOf(this.world)) object.showTo(camera, scene);
    const options = { ...view, light: this.light, grading: this.grading, prepare: this.#prepares };
    if (this.output) options.output = this.output;
    this.#prepares = false;
    intoFirstTexture(three, gl, () => renderer.draw(this.world, options));
    this.#calls = renderer.calls;
    if (this.lights.length > 0) this.#pool.see(renderer.lamps, point.setFromMatrixPosition(camera.matrixWorld));
  }
}

function noticesByInstance(events: readonly WorldEvent[]): Map<Instance | undefined, WorldEvent[]> {
  const notices = new Map<Instance | undefined, WorldEvent[]>();
  for (const event of events) {
    if (event.kind !== "notified") continue;
    const own = notices.get(event.instance) ?? [];
    own.push(event);
    notices.set(event.instance, own);
  }
  return notices;
}

function rootOf(object: Object3D): Object3D {
  return object.parent ? rootOf(object.parent) : object;
}
