import type { Transform } from "./space.js";
import type { World } from "./world.js";

/** A surface that particles hit, from either side, wherever an effect uses the node shape.world. A world adds it. */
export class Collider {
  readonly world: World;
  /** No other effect, instance or collider of the engine ever has this number. */
  readonly id: number;

  /** @internal */
  constructor(world: World, id: number) {
    this.world = world;
    this.id = id;
  }

  /** Whether the collider has yet to be removed. */
  get alive(): boolean {
    return this.world.engine.exports.colliderAlive(this.world.id, this.id) !== 0;
  }

  /** Glides to a new place over the next update. It pushes the particles in its way, and carries those that rest on it. */
  move(transform: Transform): void {
    const { exports, request, reply } = this.world.engine;
    request.transform(transform);
    reply.check(exports.colliderMove(this.world.id, this.id));
  }

  /** Goes to a new place at once, and touches nothing on the way. */
  teleport(transform: Transform): void {
    const { exports, request, reply } = this.world.engine;
    request.transform(transform);
    reply.check(exports.colliderTeleport(this.world.id, this.id));
  }

  /** Has a mesh's vertices glide to new places over the next update. It takes as many positions as `addMesh` did. */
  moveVertices(positions: ArrayLike<number>): void {
    const { exports, request, reply } = this.world.engine;
    request.mesh(positions);
    reply.check(exports.colliderMoveVertices(this.world.id, this.id));
  }

  /** Puts a mesh's vertices in new places at once, and touches nothing on the way. */
  teleportVertices(positions: ArrayLike<number>): void {
    const { exports, request, reply } = this.world.engine;
    request.mesh(positions);
    reply.check(exports.colliderTeleportVertices(this.world.id, this.id));
  }

  /** Says which of 32 layers the collider is on, as the bits of a number, for `Instance.ignore`. */
  setLayers(layers: number): void {
    const { exports, reply } = this.world.engine;
    reply.check(exports.colliderSetLayers(this.world.id, this.id, layers));
  }

  /** Takes the collider out of the world. What rested on it falls. */
  remove(): void {
    const { exports, reply } = this.world.engine;
    reply.check(exports.colliderRemove(this.world.id, this.id));
  }
}
