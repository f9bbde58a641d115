// This is where a game meets Mote: each spell makes an EffectObject, places it, and adds it to the scene or to the hero.

import type { Effect } from "mote";
import { EffectObject, type EffectOptions, type EffectStage } from "mote/three";
import { type Object3D, type Scene, Vector3 } from "three";
import type { Dummy } from "./arena.js";
import type { Hero } from "./hero.js";

export const SPELLS = ["Slash", "Fireball", "Shield", "Aura"] as const;
export type Spell = (typeof SPELLS)[number];

const EFFECTS = ["slash", "hit_impact", "fireball", "shield", "healing_aura", "torch"] as const;
export type Effects = Record<(typeof EFFECTS)[number], Effect>;

export async function loadEffects(stage: EffectStage): Promise<Effects> {
  const loading = EFFECTS.map(async (name) => [name, await stage.load(`../effects/${name}.moteplay`)] as const);
  return Object.fromEntries(await Promise.all(loading)) as Effects;
}

const SWORD_REACH = 2.2;
/** The fireball effect starts its ball here, and throws it along X. */
const BALL_START = new Vector3(-2.9, 1.3, 0);

export class Caster {
  readonly #effects: Effects;
  readonly #scene: Scene;
  readonly #hero: Hero;
  readonly #dummies: readonly Dummy[];
  readonly #worn = new Map<Effect, EffectObject>();

  constructor(effects: Effects, scene: Scene, hero: Hero, dummies: readonly Dummy[]) {
    this.#effects = effects;
    this.#scene = scene;
    this.#hero = hero;
    this.#dummies = dummies;
  }

  cast(spell: Spell): void {
    if (spell === "Slash") this.#slash();
    else if (spell === "Fireball") this.#fireball();
    else if (spell === "Shield") this.#wear(this.#effects.shield, { parameters: { radius: 1.7 } });
    else this.#wear(this.#effects.healing_aura);
  }

  #slash(): void {
    const hero = this.#hero;
    const dummy = this.#dummyNear(hero.position, SWORD_REACH);
    hero.perform("swing");
    if (dummy) hero.face(dummy.position);
    // The artist's slash stands up to face a camera, so it is laid down to sweep before him.
    const slash = once(this.#effects.slash, hero, { parameters: { reach: 1.6 } });
    slash.rotation.x = 1.75;
    slash.position.set(0, 1.25, -0.75);
    if (!dummy) return;
    dummy.strike();
    const hit = once(this.#effects.hit_impact, this.#scene, { parameters: { power: 0.6 } });
    hit.position.lerpVectors(dummy.position, hero.position, 0.3);
  }

  #fireball(): void {
    const hero = this.#hero;
    const ahead = hero.localToWorld(new Vector3(0, 0, 6));
    const target = this.#dummyNear(ahead, 4);
    hero.perform("throw");
    if (target) hero.face(target.position);
    const ball = once(this.#effects.fireball, this.#scene, { parameters: { pace: 7 } });
    ball.rotation.y = hero.rotation.y - Math.PI / 2;
    ball.position.copy(hero.localToWorld(new Vector3(0.1, 1.25, 0.6))).sub(BALL_START.clone().applyEuler(ball.rotation));
    // The effect finds what it hits by itself, among the world's colliders, and says where.
    ball.addEventListener("notified", ({ position }) => this.#dummyNear(new Vector3(...position).setY(0), 1.5)?.strike());
  }

  /** Plays an effect that goes along with the hero. To cast it again starts it again. */
  #wear(effect: Effect, options?: EffectOptions): void {
    const worn = this.#worn.get(effect) ?? new EffectObject(effect, options);
    this.#worn.set(effect, worn);
    this.#hero.add(worn).perform("raise");
    worn.play();
  }

  #dummyNear(place: Vector3, within: number): Dummy | undefined {
    const distance = (dummy: Dummy): number => dummy.position.distanceTo(place);
    return this.#dummies.filter((dummy) => distance(dummy) < within).sort((a, b) => distance(a) - distance(b))[0];
  }
}

function once(effect: Effect, parent: Object3D, options: EffectOptions): EffectObject {
  const object = new EffectObject(effect, { ...options, removeWhenFinished: true });
  parent.add(object);
  return object;
}
