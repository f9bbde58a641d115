import { type Camera, Matrix4, Object3D, type Object3DEventMap, Quaternion, Vector3 } from "three";
import { ANY_SEED, type Effect } from "./effect.js";
import type { Instance } from "./instance.js";
import type { Transform } from "./space.js";
import type { World, WorldEvent } from "./world.js";

/** A number, or an array, a `Vector3` or a `Color`. */
export type ParameterValue = number | Iterable<number>;

/** The fields of an `EffectObject` that can be given as it is made, and the first values of its parameters. */
export interface EffectOptions extends Partial<Pick<EffectObject, "seed" | "autoplay" | "loop" | "removeWhenFinished">> {
  parameters?: Record<string, ParameterValue>;
}

export interface EffectObjectEventMap extends Object3DEventMap {
  /** The effect has played out, or has been ended by the budget. */
  finished: object;
  /** An action.notify node of the effect has fired. */
  notified: Pick<WorldEvent, "name" | "time" | "position" | "value">;
}

const members = new WeakMap<World, Set<EffectObject>>();

/** @internal Returns the objects that a world's stage looks after: those in its scene, and those just started by hand. */
export function membersOf(world: World): Set<EffectObject> {
  const known = members.get(world) ?? new Set();
  members.set(world, known);
  return known;
}

const SMALLEST_SCALE = 1e-4;
const pose = { position: new Vector3(), turn: new Quaternion(), scale: new Vector3(), matrix: new Matrix4() };

/** An effect in a three.js scene. It plays while it is in the same scene as the `EffectStage` that loaded its effect. */
export class EffectObject extends Object3D<EffectObjectEventMap> {
  override readonly type: string = "EffectObject";
  readonly effect: Effect;
  /** For its next start. */
  seed: number | bigint;
  /** Whether it starts by itself when it comes into the scene. The default is true. */
  autoplay: boolean;
  /** Whether, from its next start, it begins again whenever it would end. */
  loop: boolean;
  /** Whether it leaves its parent once it has played out, which suits a hit or an explosion. */
  removeWhenFinished: boolean;
  #parameters = new Map<string, number | number[]>();
  #instance: Instance | undefined;
  #hidden = false;
  #jumps = false;

  constructor(effect: Effect, options: EffectOptions = {}) {
    super();
    if (typeof effect?.play !== "function") throw new TypeError("an EffectObject needs the effect that a stage has loaded");
    this.effect = effect;
    this.seed = options.seed ?? ANY_SEED;
    this.autoplay = options.autoplay ?? true;
    this.loop = options.loop ?? false;
    this.removeWhenFinished = options.removeWhenFinished ?? false;
    for (const [name, value] of Object.entries(options.parameters ?? {})) this.set(name, value);
  }

  /** The instance while it plays, for triggers, bones, speed and the like. Leave moving and hiding it to the object. */
  get instance(): Instance | undefined {
    return this.#instance?.alive ? this.#instance : undefined;
  }

  /** Starts from the beginning, at once and where the object now is. */
  play(): Instance {
    this.instance?.kill();
    membersOf(this.effect.world).add(this);
    const instance = this.effect.play(this.#pose(), this.seed);
    this.#instance = instance;
    this.#hidden = false;
    instance.loop(this.loop);
    for (const [name, value] of this.#parameters) instance.set(name, value);
    return instance;
  }

  /** Ends emission, and lets what is alive play out. */
  stop(): void {
    // As a member, it is not started by the next update.
    membersOf(this.effect.world).add(this);
    this.instance?.stop();
  }

  /** Sets a parameter, now and for later starts. */
  set(name: string, value: ParameterValue): this {
    const numbers = typeof value === "number" ? value : [...value];
    const { instance } = this;
    if (instance) {
      instance.set(name, numbers);
    } else {
      const names = this.effect.info().parameters.map((parameter) => parameter.name);
      if (!names.includes(name)) throw new RangeError(`the effect has no parameter "${name}"; it has ${names.join(", ")}`);
    }
    this.#parameters.set(name, numbers);
    return this;
  }

  /** Makes the next update take it to its place at once, with no trail on the way. */
  teleport(): void {
    this.#jumps = true;
  }

  /** The clone has the same effect, settings and parameters, and plays on its own from the beginning. */
  override clone(recursive?: boolean): this {
    const Kind = this.constructor as new (effect: Effect) => this;
    return new Kind(this.effect).copy(this, recursive);
  }

  override copy(source: Object3D, recursive?: boolean): this {
    super.copy(source, recursive);
    if (!(source instanceof EffectObject)) return this;
    this.seed = source.seed;
    this.autoplay = source.autoplay;
    this.loop = source.loop;
    this.removeWhenFinished = source.removeWhenFinished;
    if (source.effect === this.effect) this.#parameters = new Map(source.#parameters);
    return this;
  }

  /** Ends its particles at once, and leaves its parent. The effect stays loaded for other objects. */
  override dispose(): void {
    this.removeFromParent();
    this.leave();
    super.dispose();
  }

  /** @internal Ends the instance, so that the object starts afresh if it comes back into the scene. */
  leave(): void {
    this.instance?.kill();
    this.#instance = undefined;
    membersOf(this.effect.world).delete(this);
  }

  /** @internal Has the instance go to the object's place over the coming update. */
  follow(): void {
    if (this.#jumps) this.instance?.teleport(this.#pose());
    else this.instance?.move(this.#pose());
    this.#jumps = false;
  }

  /** @internal Tells listeners what an update has done. */
  report(notices: ReadonlyMap<Instance | undefined, readonly WorldEvent[]>): void {
    const instance = this.#instance;
    if (!instance) return;
    for (const { name, time, position, value } of notices.get(instance) ?? []) {
      this.dispatchEvent({ type: "notified", name, time, position, value });
    }
    // A listener may have started it again.
    if (instance.alive || instance !== this.#instance) return;
    this.#instance = undefined;
    if (this.removeWhenFinished) this.removeFromParent().leave();
    this.dispatchEvent({ type: "finished" });
  }

  /** @internal Hides the instance from the coming draw if three.js would hide a mesh in the object's place. */
  showTo(camera: Camera, scene: Object3D): void {
    const hidden = !this.layers.test(camera.layers) || !isShownIn(scene, this) || this.matrixWorld.determinant() === 0;
    if (hidden !== this.#hidden) this.instance?.hide(hidden);
    this.#hidden = hidden;
  }

  /** An effect cannot be stretched or mirrored, so it takes the even scale that has the same volume. */
  #pose(): Transform {
    this.updateWorldMatrix(true, false);
    const { position, turn, scale, matrix } = pose;
    this.matrixWorld.decompose(position, turn, scale);
    scale.setScalar(Math.max(Math.cbrt(Math.abs(this.matrixWorld.determinant())), SMALLEST_SCALE));
    return matrix.compose(position, turn.normalize(), scale).elements;
  }
}

function isShownIn(scene: Object3D, object: Object3D | null): boolean {
  return object !== null && object.visible && (object === scene || isShownIn(scene, object.parent));
}
