import type { Instance } from "./instance.js";
import type { Reply } from "./reply.js";
import type { Bytes } from "./request.js";
import { IDENTITY, type Transform } from "./space.js";
import type { World } from "./world.js";

/** The seed that differs on each play. */
export const ANY_SEED = 0;
/** The seed that the artist saw. */
export const FILE_SEED = -1;

/** A value that the artist has exposed. */
export interface Parameter {
  name: string;
  /** The file's value, or its first if it has keys. It has one number, three for a vector, or four for a colour. */
  default: number[];
  /** These bound each component. They are infinite where the artist gave no bound. */
  min: number;
  max: number;
  /** Empty if the parameter can be set. Otherwise it names an input that took its value for good on export. */
  structure: string;
}

/** Describes an effect. */
export interface EffectInfo {
  /** The length of the artist's timeline, in seconds. It does not end an instance. */
  duration: number;
  stepsPerSecond: number;
  /** In order of name. Every effect has "observer". */
  parameters: Parameter[];
  /** The names that `Instance.particles` takes. */
  systems: string[];
  /** The names that `Instance.trigger` takes. */
  triggers: string[];
  /** The names that the effect may notify. */
  events: string[];
  /** The names that `Instance.setBone` takes. */
  bones: string[];
}

/** A loaded file, which `World.load` returns. */
export class Effect {
  readonly world: World;
  /** No other effect, instance or collider of the engine ever has this number. */
  readonly id: number;

  /** @internal */
  constructor(world: World, id: number) {
    this.world = world;
    this.id = id;
  }

  info(): EffectInfo {
    const { engine, id } = this.world;
    const reply = engine.reply.of(engine.exports.effectInfo(id, this.id));
    const names = (): string[] => reply.list(() => reply.text());
    return {
      duration: reply.number(),
      stepsPerSecond: reply.number(),
      parameters: reply.list(() => readParameter(reply)),
      systems: names(),
      triggers: names(),
      events: names(),
      bones: names(),
    };
  }

  /**
   * Starts an instance, at time 0 after its prewarm. It ends by itself once nothing is alive and nothing can be born.
   * Any seed but `ANY_SEED` and `FILE_SEED` takes the place of the file's.
   */
  play(transform: Transform = IDENTITY, seed: number | bigint = ANY_SEED): Instance {
    if (typeof seed !== "bigint" && !Number.isInteger(seed)) throw new RangeError(`a seed must be a whole number, not ${seed}`);
    const { exports, request, reply } = this.world.engine;
    request.transform(transform);
    return this.world.instance(reply.of(exports.effectPlay(this.world.id, this.id, BigInt(seed))).number());
  }

  /** Replaces the effect by a new version, under its running instances. If the file is refused, the old one plays on. */
  reload(file: Bytes): void {
    const { exports, request, reply } = this.world.engine;
    request.file(file);
    reply.check(exports.effectReload(this.world.id, this.id));
  }

  /** Ends the effect's instances, and frees its memory. */
  unload(): void {
    const { exports, reply } = this.world.engine;
    reply.check(exports.effectUnload(this.world.id, this.id));
  }
}

function readParameter(reply: Reply): Parameter {
  return {
    name: reply.text(),
    default: reply.list(() => reply.number()),
    min: reply.number(),
    max: reply.number(),
    structure: reply.text(),
  };
}
