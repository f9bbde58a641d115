import type { Transform, Triple, Vec3 } from "./space.js";
import type { World } from "./world.js";

/** How an instance stands. */
export interface Status {
  /** In seconds since the end of its prewarm. */
  time: number;
  /** As a budget counts them, with the hidden ends of trails. */
  particles: number;
  asleep: boolean;
}

/** An axis-aligned box in the game's world. */
export interface Box {
  low: Triple;
  high: Triple;
}

/** One particle, in the game's world. Its age and lifetime are in seconds. */
export interface Particle {
  id: bigint;
  age: number;
  lifetime: number;
  position: Triple;
  velocity: Triple;
}

const NO_VALUES: readonly number[] = [];

/** One playing copy of an effect, which `Effect.play` returns. Once it has ended, each of its methods throws. */
export class Instance {
  readonly world: World;
  /** No other effect, instance or collider of the engine ever has this number. */
  readonly id: number;

  /** @internal */
  constructor(world: World, id: number) {
    this.world = world;
    this.id = id;
  }

  /** Whether the instance has yet to end. */
  get alive(): boolean {
    return this.world.engine.exports.instanceAlive(this.world.id, this.id) !== 0;
  }

  /** Glides to a new place over the next update. That leaves an even trail, and hands its velocity on. */
  move(transform: Transform): void {
    const { exports, request, reply } = this.world.engine;
    request.transform(transform);
    reply.check(exports.instanceMove(this.world.id, this.id));
  }

  /** Goes to a new place at once, with no trail in between. */
  teleport(transform: Transform): void {
    const { exports, request, reply } = this.world.engine;
    request.transform(transform);
    reply.check(exports.instanceTeleport(this.world.id, this.id));
  }

  /**
   * Has a parameter glide to a value over the next update, within the artist's bounds.
   * One number fills a vector, or a colour but for its alpha. Three leave a colour's alpha alone.
   */
  set(parameter: string, value: number | ArrayLike<number>): void {
    const { exports, request, reply } = this.world.engine;
    request.name(parameter);
    const count = request.floats("a parameter's value", value, 1, 4);
    reply.check(exports.instanceSet(this.world.id, this.id, count));
  }

  /** Has a bone glide to a place over the next update. The transform takes the bone's own frame to the model's. */
  setBone(bone: string, transform: Transform): void {
    const { exports, request, reply } = this.world.engine;
    request.name(bone);
    request.transform(transform);
    reply.check(exports.instanceSetBone(this.world.id, this.id));
  }

  /** Has an emitter.pushed node emit once. Its inputs can read up to four values, as trigger.x, y, z and w. */
  trigger(emitter: string, position: Vec3, direction: Vec3, values: number | ArrayLike<number> = NO_VALUES): void {
    const { exports, request, reply } = this.world.engine;
    request.name(emitter);
    request.floats("the position", position, 3);
    request.floats("the direction", direction, 3, 3, 3);
    const count = request.floats("a trigger's values", values, 0, 4, 6);
    reply.check(exports.instanceTrigger(this.world.id, this.id, count));
  }

  /** Ends emission, and lets what is alive play out. Endless particles stay until `kill`. */
  stop(): void {
    const { exports, reply } = this.world.engine;
    reply.check(exports.instanceStop(this.world.id, this.id));
  }

  /** Ends the instance at once, with all its particles. */
  kill(): void {
    const { exports, reply } = this.world.engine;
    reply.check(exports.instanceKill(this.world.id, this.id));
  }

  /** Stops or resumes the instance's time. It is still drawn. */
  pause(paused = true): void {
    const { exports, reply } = this.world.engine;
    reply.check(exports.instancePause(this.world.id, this.id, Number(paused)));
  }

  /** Leaves the instance out of draws, or puts it back. It still plays. */
  hide(hidden = true): void {
    const { exports, reply } = this.world.engine;
    reply.check(exports.instanceHide(this.world.id, this.id, Number(hidden)));
  }

  /** Makes the instance start again whenever it would end, until it is stopped. */
  loop(loops = true): void {
    const { exports, reply } = this.world.engine;
    reply.check(exports.instanceLoop(this.world.id, this.id, Number(loops)));
  }

  /** Multiplies the time that passes for the instance, by 0 to 100. */
  setSpeed(speed: number): void {
    const { exports, reply } = this.world.engine;
    reply.check(exports.instanceSetSpeed(this.world.id, this.id, speed));
  }

  /** Multiplies the linear red, green, blue and alpha of all that the instance draws. */
  setTint(tint: ArrayLike<number>): void {
    const { exports, request, reply } = this.world.engine;
    request.floats("the tint", tint, 4);
    reply.check(exports.instanceSetTint(this.world.id, this.id));
  }

  /** Lets its particles pass through every collider on any of these layers, which are the bits of a number. */
  ignore(layers: number): void {
    const { exports, reply } = this.world.engine;
    reply.check(exports.instanceIgnore(this.world.id, this.id, layers));
  }

  /** Goes to a time, as if it had always stood where it is. To go back, it plays again from the start. */
  seek(seconds: number): void {
    const { exports, reply } = this.world.engine;
    reply.check(exports.instanceSeek(this.world.id, this.id, seconds));
  }

  status(): Status {
    const { exports, reply } = this.world.engine;
    reply.of(exports.instanceStatus(this.world.id, this.id));
    return { time: reply.number(), particles: reply.number(), asleep: reply.flag() };
  }

  /** Returns a box round all that the instance draws, and round its origin. */
  bounds(): Box {
    const { exports, reply } = this.world.engine;
    reply.of(exports.instanceBounds(this.world.id, this.id));
    return { low: reply.triple(), high: reply.triple() };
  }

  /** Returns a copy of the particles of one of its systems, in no order. It is for a game's rules; drawing does not need it. */
  particles(system: string): Particle[] {
    const { exports, request, reply } = this.world.engine;
    request.name(system);
    return reply.of(exports.instanceParticles(this.world.id, this.id)).list(() => ({
      id: reply.bits(),
      age: reply.number(),
      lifetime: reply.number(),
      position: reply.triple(),
      velocity: reply.triple(),
    }));
  }
}
