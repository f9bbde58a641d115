/** A point or a direction in the game's world: x, y and z. */
export type Vec3 = ArrayLike<number>;

/** Sixteen numbers by columns, made of a turn, an even scale and a move. The move is in elements 12 to 14. */
export type Transform = ArrayLike<number>;

/** Three numbers that Mote gives back. */
export type Triple = [x: number, y: number, z: number];

/** Returns the transform that only moves to a point. */
export function at(x: number, y: number, z: number): number[] {
  return [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, x, y, z, 1];
}

export const IDENTITY: Transform = at(0, 0, 0);
