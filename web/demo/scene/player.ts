import { type Camera, Plane, Raycaster, Vector2, Vector3 } from "three";
import { around, RADIUS } from "./arena.js";
import type { Hero } from "./hero.js";
import { type Caster, type Spell, SPELLS } from "./spells.js";

const WAYS: Record<string, readonly [x: number, z: number]> = {
  ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1],
  KeyA: [-1, 0], KeyD: [1, 0], KeyW: [0, -1], KeyS: [0, 1],
};

/** The round that the hero makes when he is left alone: he walks to a place, turns to another, and casts. */
const TOUR: readonly { to: Vector3; facing?: Vector3; spell: Spell }[] = [
  { to: around(0.36, 2.4), facing: around(0.97, 4.7), spell: "Fireball" },
  { to: around(0.5, 3.1), spell: "Slash" },
  { to: around(0.6, 2.6), spell: "Shield" },
  { to: around(0.75, 3.1), spell: "Slash" },
  { to: around(0.95, 3.1), spell: "Slash" },
  { to: around(0.08, 3.2), facing: around(0.73, 4.7), spell: "Fireball" },
  { to: around(0.2, 3), spell: "Aura" },
];
const PATIENCE_SECONDS = 8;

/** Steers the hero by keys and taps, and leads him round the arena while there are none. */
export class Player {
  readonly #hero: Hero;
  readonly #caster: Caster;
  readonly #held = new Set<string>();
  #goal: Vector3 | undefined;
  #idle = PATIENCE_SECONDS;
  #stop = 0;

  constructor(hero: Hero, caster: Caster, canvas: HTMLCanvasElement, camera: Camera) {
    this.#hero = hero;
    this.#caster = caster;
    SPELLS.forEach((spell, index) => {
      const button = document.createElement("button");
      button.append(Object.assign(document.createElement("kbd"), { textContent: `${index + 1}` }), spell);
      button.addEventListener("click", () => this.#cast(spell));
      document.querySelector("nav")?.append(button);
    });
    addEventListener("keydown", ({ code, repeat }) => {
      const spell = SPELLS.find((_, index) => code === `Digit${index + 1}`);
      if (spell && !repeat) this.#cast(spell);
      if (code in WAYS) this.#held.add(code);
    });
    addEventListener("keyup", ({ code }) => this.#held.delete(code));
    addEventListener("blur", () => this.#held.clear());
    canvas.addEventListener("pointerdown", ({ offsetX, offsetY }) => {
      const sight = new Raycaster();
      sight.setFromCamera(new Vector2((2 * offsetX) / canvas.clientWidth - 1, 1 - (2 * offsetY) / canvas.clientHeight), camera);
      this.#goal = sight.ray.intersectPlane(new Plane(new Vector3(0, 1, 0)), new Vector3())?.clampLength(0, RADIUS - 1);
      this.#idle = 0;
    });
  }

  /** Returns the way that the hero is to walk. */
  steer(seconds: number): Vector3 {
    this.#idle += seconds;
    if (this.#held.size > 0) {
      this.#idle = 0;
      this.#goal = undefined;
    }
    if (this.#idle > PATIENCE_SECONDS) return this.#tour();
    const way = new Vector3();
    if (this.#goal) return way.subVectors(this.#goal, this.#hero.position).multiplyScalar(2);
    for (const code of this.#held) {
      const [x, z] = WAYS[code] ?? [0, 0];
      way.add({ x, y: 0, z });
    }
    return way;
  }

  #cast(spell: Spell): void {
    this.#idle = 0;
    this.#caster.cast(spell);
  }

  #tour(): Vector3 {
    this.#goal = undefined;
    const stop = TOUR[this.#stop % TOUR.length];
    if (!stop || this.#hero.busy) return new Vector3();
    const way = stop.to.clone().sub(this.#hero.position);
    if (way.length() > 0.3) return way.setLength(0.65);
    if (stop.facing) this.#hero.face(stop.facing);
    this.#caster.cast(stop.spell);
    this.#stop++;
    return new Vector3();
  }
}
