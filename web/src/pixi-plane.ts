import { type Bounds, type Matrix, Point, type PointData } from "pixi.js";
import type { Box } from "./instance.js";
import type { Triple, Vec3 } from "./space.js";

/** So many metres are seen in front of the plane, and behind it. */
const DEPTH = 200;

/** An instance cannot shrink to nothing, but a container can. */
const LEAST_SCALE = 1e-4;

/** Makes a matrix the nearest one that only turns, scales evenly, mirrors and moves, since an instance can do no more. */
export function makeEven(m: Matrix): Matrix {
  const area = m.a * m.d - m.b * m.c;
  const scale = Math.max(Math.sqrt(Math.abs(area)), LEAST_SCALE);
  const turn = Math.atan2(-m.c, m.d);
  const cos = scale * Math.cos(turn), sin = scale * Math.sin(turn), side = area < 0 ? -1 : 1;
  return m.set(side * cos, side * sin, -sin, cos, m.tx, m.ty);
}

/** Relates Pixi's pixels, with Y down, to Mote's metres, with Y up. The pixels lie in a plane that faces the camera. */
export class Plane {
  /** From Mote's world to the camera's space. */
  readonly view: number[];
  readonly #scale: number;
  readonly #cos: number;
  readonly #sin: number;
  readonly #pose = new Float32Array(16);
  readonly #projection = new Float32Array(16);

  constructor(pixelsPerMeter: number, tilt: number) {
    if (!(pixelsPerMeter > 0 && Number.isFinite(pixelsPerMeter))) {
      throw new RangeError(`pixelsPerMeter must be a number above 0, not ${pixelsPerMeter}`);
    }
    if (!(Math.abs(tilt) <= Math.PI / 2)) throw new RangeError(`the tilt must be from -π/2 to π/2 radians, not ${tilt}`);
    const cos = Math.cos(tilt), sin = Math.sin(tilt);
    this.#scale = pixelsPerMeter;
    this.#cos = cos;
    this.#sin = sin;
    this.view = [1, 0, 0, 0, 0, cos, sin, 0, 0, -sin, cos, 0, 0, 0, 0, 1];
  }

  toMeters({ x, y }: PointData): Triple {
    return [x / this.#scale, (-y * this.#cos) / this.#scale, (y * this.#sin) / this.#scale];
  }

  toPixels(position: Vec3): Point {
    return new Point((position[0] ?? 0) * this.#scale, this.#down(position[1] ?? 0, position[2] ?? 0));
  }

  /** Returns an instance's transform, until the next call. A mirrored container turns its effect round, as a character turns. */
  pose(even: Matrix): Float32Array {
    const side = even.a * even.d < even.b * even.c ? -1 : 1;
    const scale = Math.hypot(even.c, even.d), across = even.c, along = even.d;
    const cos = this.#cos, sin = this.#sin, p = this.#pose;
    // This is a turn about the line of sight, which is (0, sin, cos).
    const spare = scale - along;
    p[0] = side * along;
    p[1] = side * across * cos;
    p[2] = -side * across * sin;
    p[4] = -across * cos;
    p[5] = along + spare * sin * sin;
    p[6] = spare * sin * cos;
    p[8] = side * across * sin;
    p[9] = side * spare * sin * cos;
    p[10] = side * (along + spare * cos * cos);
    p[12] = even.tx / this.#scale;
    p[13] = (-even.ty * cos) / this.#scale;
    p[14] = (even.ty * sin) / this.#scale;
    p[15] = 1;
    return p;
  }

  /** Returns the projection for a matrix from the plane's pixels to clip space, until the next call. */
  projection(toClip: Matrix): Float32Array {
    const p = this.#projection;
    p[0] = toClip.a * this.#scale;
    p[1] = toClip.b * this.#scale;
    p[4] = -toClip.c * this.#scale;
    p[5] = -toClip.d * this.#scale;
    p[10] = -1 / DEPTH;
    p[12] = toClip.tx;
    p[13] = toClip.ty;
    p[15] = 1;
    return p;
  }

  /** Widens bounds by what the camera sees of a box, after a matrix from the plane's pixels. */
  addBox(bounds: Bounds, { low, high }: Box, matrix: Matrix): void {
    const [back, front] = this.#sin < 0 ? [high[2], low[2]] : [low[2], high[2]];
    bounds.addFrame(low[0] * this.#scale, this.#down(high[1], back), high[0] * this.#scale, this.#down(low[1], front), matrix);
  }

  #down(y: number, z: number): number {
    return (z * this.#sin - y * this.#cos) * this.#scale;
  }
}
