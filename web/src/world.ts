import { Collider } from "./collider.js";
import { download, explained } from "./download.js";
import { Effect } from "./effect.js";
import type { Engine } from "./engine.js";
import type { Worked } from "./exports.js";
import { Instance } from "./instance.js";
import { type Bytes, whole } from "./request.js";
import type { Transform, Triple, Vec3 } from "./space.js";

// Both are in the order of play's constants.
const AXES = ["right-handed-y-up", "left-handed-y-up", "right-handed-z-up", "left-handed-z-up"] as const;
const EVENT_KINDS = ["notified", "failed", "dropped", "warned", "lost"] as const;

/** A game's convention. An effect's own up is always the game's up, and its X the game's X. */
export type Axes = (typeof AXES)[number];

/** What is fixed for the life of a world. */
export interface Settings {
  /** The default is "right-handed-y-up", as in three.js and glTF. */
  axes?: Axes;
  /** How many of the game's units make a metre. The default is 1. */
  unitsPerMeter?: number;
  /** The most seconds that one update counts for; the rest of a stall is skipped. The default is a quarter. */
  longestUpdate?: number;
  /** An instance that asks for more particles has run away, and is ended. The default is four million. */
  mostParticlesEach?: number;
  /** How many events may wait to be read. The default is 65,536. */
  mostEvents?: number;
}

/** How much a world may spend on its effects. A limit of 0 is no limit. */
export interface Budget {
  /** The share of particles that are born, from 0 to 1. */
  quality: number;
  /** The most particles that may be alive. Emission is thinned near it, and whole instances are dropped beyond it. */
  particles: number;
  /** Instances sleep that are farther than this from the observer. */
  sleepDistance: number;
  /** Instances sleep that no draw has had in view for so many seconds. */
  sleepUnseen: number;
}

/** A world's counts after its last update. */
export interface Statistics {
  effects: number;
  instances: number;
  asleep: number;
  particles: number;
}

/** Something that happened during an update. */
export interface WorldEvent {
  /**
   * - "notified" comes from an action.notify node, and has its name and value.
   * - "failed" and "dropped" say that an instance was ended, because it ran away or to keep within the budget.
   * - "warned" describes a fault that an effect's steps work around.
   * - "lost" says that `value[0]` events were not kept, because too many were waiting.
   */
  kind: (typeof EVENT_KINDS)[number];
  /** The object that `play` returned, which may have ended since. Events of the last two kinds have none. */
  instance: Instance | undefined;
  name: string;
  /** The instance's time, in seconds. */
  time: number;
  position: Triple;
  value: Triple;
}

const NO_EVENTS: readonly WorldEvent[] = Object.freeze([]);

/** Holds effects and their instances, and moves them all on together. A call that fails throws, and changes nothing. */
export class World {
  readonly engine: Engine;
  /** @internal */
  readonly id: number;
  #disposed = false;
  /** An event names the very object that the game holds, but that must not keep the object for ever. */
  readonly #instances = new Map<number, WeakRef<Instance>>();
  readonly #forgotten = new FinalizationRegistry<number>((id) => {
    if (!this.#instances.get(id)?.deref()) this.#instances.delete(id);
  });

  constructor(engine: Engine, settings: Settings = {}) {
    const { axes = AXES[0], unitsPerMeter = 0, longestUpdate = 0, mostParticlesEach = 0, mostEvents = 0 } = settings;
    if (!AXES.includes(axes)) throw new RangeError(`there are no axes "${axes}"; there are ${AXES.join(", ")}`);
    const worked = engine.exports.worldNew(
      AXES.indexOf(axes),
      unitsPerMeter,
      longestUpdate,
      whole("mostParticlesEach", mostParticlesEach),
      whole("mostEvents", mostEvents),
    );
    this.engine = engine;
    this.id = engine.reply.of(worked).number();
  }

  /** Reads the bytes of a .moteplay file, and compiles all that playing it can need. A damaged file is refused. */
  load(file: Bytes): Effect {
    const { exports, request, reply } = this.engine;
    request.file(file);
    return new Effect(this, reply.of(exports.effectLoad(this.id)).number());
  }

  /** Fetches a .moteplay file and loads it. In Node the address may also be a path. */
  async fetch(address: string | URL): Promise<Effect> {
    const file = await download(address);
    try {
      return this.load(file);
    } catch (cause) {
      throw explained(`cannot load ${String(address)}`, cause);
    }
  }

  /** Moves the world on by the seconds since the last update. */
  update(seconds: number): void {
    const { exports, reply } = this.engine;
    reply.check(exports.worldUpdate(this.id, seconds));
  }

  /** Takes all the events that are waiting, the oldest first. */
  events(): readonly WorldEvent[] {
    const reply = this.engine.reply.of(this.engine.exports.worldEvents(this.id));
    if (!reply.flag()) return NO_EVENTS;
    const events: WorldEvent[] = [];
    do {
      const kind = EVENT_KINDS[reply.number()] ?? "warned";
      const id = reply.number();
      const instance = id === 0 ? undefined : this.instance(id);
      events.push({ kind, instance, name: reply.text(), time: reply.number(), position: reply.triple(), value: reply.triple() });
    } while (reply.flag());
    return events;
  }

  /** Says where the player is. Effects read that as their parameter "observer", and the budget measures from it. */
  setObserver(position: Vec3): void {
    const { exports, request, reply } = this.engine;
    request.floats("the observer", position, 3);
    reply.check(exports.worldSetObserver(this.id));
  }

  budget(): Budget {
    const reply = this.engine.reply.of(this.engine.exports.worldBudget(this.id));
    return { quality: reply.number(), particles: reply.number(), sleepDistance: reply.number(), sleepUnseen: reply.number() };
  }

  /** Changes some of the budget, from the next update. */
  setBudget(changes: Partial<Budget>): void {
    const { exports, reply } = this.engine;
    const { quality, particles, sleepDistance, sleepUnseen } = { ...this.budget(), ...changes };
    reply.check(exports.worldSetBudget(this.id, quality, whole("the budget's particles", particles), sleepDistance, sleepUnseen));
  }

  statistics(): Statistics {
    const reply = this.engine.reply.of(this.engine.exports.worldStatistics(this.id));
    return { effects: reply.number(), instances: reply.number(), asleep: reply.number(), particles: reply.number() };
  }

  /** Adds an endless plane through the transform's origin. The normal is the way that it faces before the transform. */
  addPlane(transform: Transform, normal: Vec3): Collider {
    const { exports, request } = this.engine;
    request.transform(transform);
    request.floats("the plane's normal", normal, 3);
    return this.#collider(exports.colliderAddPlane(this.id));
  }

  /** Adds a sphere round the transform's origin. */
  addSphere(transform: Transform, radius: number): Collider {
    const { exports, request } = this.engine;
    request.transform(transform);
    return this.#collider(exports.colliderAddSphere(this.id, radius));
  }

  /** Adds a box round the transform's origin. The size is the full length of each side. */
  addBox(transform: Transform, size: Vec3): Collider {
    const { exports, request } = this.engine;
    request.transform(transform);
    request.floats("the box's size", size, 3);
    return this.#collider(exports.colliderAddBox(this.id));
  }

  /** Adds a copy of some triangles. There are three numbers for each position, and three indices for each triangle. */
  addMesh(transform: Transform, positions: ArrayLike<number>, indices: ArrayLike<number>): Collider {
    const { exports, request } = this.engine;
    request.transform(transform);
    return this.#collider(exports.colliderAddMesh(this.id, request.mesh(positions, indices)));
  }

  /** Ends every instance, unloads every effect and removes every collider. A second call does nothing. */
  dispose(): void {
    if (this.#disposed) return;
    this.#disposed = true;
    this.#instances.clear();
    this.engine.reply.check(this.engine.exports.worldFree(this.id));
  }

  /** @internal Returns the one object for an instance. */
  instance(id: number): Instance {
    const known = this.#instances.get(id)?.deref();
    if (known) return known;
    const instance = new Instance(this, id);
    this.#instances.set(id, new WeakRef(instance));
    this.#forgotten.register(instance, id);
    return instance;
  }

  #collider(worked: Worked): Collider {
    return new Collider(this, this.engine.reply.of(worked).number());
  }
}
