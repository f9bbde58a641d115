import { type Object3D, PointLight, type Vector3 } from "three";
import type { Lamp } from "./renderer.js";

/** Hands the particles' lights to a scene. Their number is fixed, since three.js compiles its materials for that number. */
export class LightPool {
  readonly lights: readonly PointLight[];
  readonly #parent: Object3D;
  /** What the draws since the last update have seen, by place and colour, so that two cameras count a lamp once. */
  readonly #seen = new Map<string, { lamp: Lamp; worth: number }>();
  #drawn = false;

  constructor(parent: Object3D, count: number) {
    if (!Number.isInteger(count) || count < 0) throw new RangeError(`the number of lights must be whole, not ${count}`);
    this.#parent = parent;
    this.lights = Array.from({ length: count }, () => new PointLight(0xffffff, 0));
    for (const light of this.lights) {
      light.layers.enableAll();
      parent.add(light);
    }
  }

  /** Notes the lamps of one draw. Each is worth as much as its light would be at the camera. */
  see(lamps: readonly Lamp[], eye: Vector3): void {
    this.#drawn = true;
    for (const lamp of lamps) {
      const [x, y, z] = lamp.position;
      const worth = Math.max(...lamp.color) / (lamp.radius ** 2 + eye.distanceToSquared({ x, y, z }));
      const key = `${lamp.position.join()} ${lamp.color.join()}`;
      this.#seen.set(key, { lamp, worth: Math.max(worth, this.#seen.get(key)?.worth ?? 0) });
    }
  }

  /** Gives the lights to the lamps that are worth most. They stay as they are if nothing has been drawn since. */
  place(): void {
    if (!this.#drawn) return;
    const best = [...this.#seen.values()].sort((a, b) => b.worth - a.worth);
    this.#seen.clear();
    this.#drawn = false;
    this.lights.forEach((light, rank) => {
      const lamp = best[rank]?.lamp;
      // The two fall off by the same law, but three.js divides what a surface reflects by pi.
      light.intensity = lamp ? Math.PI : 0;
      if (!lamp) return;
      light.color.fromArray(lamp.color);
      light.distance = lamp.radius;
      this.#parent.worldToLocal(light.position.fromArray(lamp.position));
    });
  }
}
