import {
  BoxGeometry, ConeGeometry, CylinderGeometry, Group, MathUtils, type Mesh, Object3D, SphereGeometry, Vector3,
} from "three";
import { RADIUS } from "./arena.js";
import { paint, part } from "./parts.js";

const SPEED = 2.8;
const GESTURE_SECONDS = 0.55;

export type Gesture = "swing" | "throw" | "raise";

/** A wizard with a sword, who faces along his own Z. */
export class Hero extends Group {
  /** Where his wisp flies, in the scene. The torch effect draws that, at the observer. */
  readonly familiar = new Object3D().translateY(2.7);
  readonly #body = new Group();
  readonly #swordArm = new Group();
  readonly #freeArm = new Group();
  readonly #feet: Mesh[];
  readonly #velocity = new Vector3();
  #stride = 0;
  #time = 0;
  #gesture: Gesture = "raise";
  #gestureLeft = 0;

  constructor() {
    super();
    const [robe, trim, skin, white] = [paint("#3f5fd0"), paint("#e8b84a", 0.4), paint("#f0bf9a"), paint("#eeeeee")];
    const body = this.#body;
    part(body, new CylinderGeometry(0.22, 0.42, 0.72, 9), robe, 0, 0.52);
    part(body, new CylinderGeometry(0.41, 0.44, 0.07, 9), trim, 0, 0.18);
    part(body, new CylinderGeometry(0.24, 0.24, 0.09, 9), trim, 0, 0.88);
    part(body, new CylinderGeometry(0.27, 0.22, 0.36, 9), robe, 0, 1.08);
    part(body, new ConeGeometry(0.38, 0.32, 9), paint("#a8323c"), 0, 1.3);
    part(body, new SphereGeometry(0.19, 9, 7), skin, 0, 1.48);
    part(body, new SphereGeometry(0.05, 5, 4), skin, 0, 1.47, 0.2);
    part(body, new ConeGeometry(0.15, 0.42, 6), white, 0, 1.23, 0.2).rotation.x = Math.PI - 0.35;
    const hat = new Group().translateY(1.6).rotateX(-0.2);
    part(hat, new CylinderGeometry(0.2, 0.42, 0.07, 10), robe);
    part(hat, new CylinderGeometry(0.19, 0.21, 0.08, 10), trim, 0, 0.07);
    part(hat, new CylinderGeometry(0.1, 0.19, 0.28, 8), robe, 0, 0.24);
    part(hat, new ConeGeometry(0.105, 0.34, 8), robe, 0, 0.5, -0.07).rotation.x = -0.5;
    for (const [arm, side] of [[this.#swordArm, -1], [this.#freeArm, 1]] as const) {
      arm.position.set(0.31 * side, 1.2, 0);
      arm.rotation.reorder("YXZ");
      part(arm, new CylinderGeometry(0.07, 0.12, 0.44, 7), robe, 0, -0.22);
      part(arm, new SphereGeometry(0.07, 6, 5), skin, 0, -0.48);
    }
    const sword = new Group().translateY(-0.48).rotateX(2.1);
    part(sword, new BoxGeometry(0.05, 0.04, 0.26), trim, 0, 0.09);
    part(sword, new CylinderGeometry(0.012, 0.05, 0.8, 4), paint("#dfe8f5", 0.3), 0, 0.5);
    this.#swordArm.add(sword);
    this.#feet = [-0.14, 0.14].map((x) => part(this, new BoxGeometry(0.15, 0.14, 0.3), paint("#4a3020"), x));
    this.add(body.add(hat, this.#swordArm, this.#freeArm));
  }

  /** Whether he is in the middle of a gesture, for which he stands still. */
  get busy(): boolean {
    return this.#gestureLeft > 0;
  }

  perform(gesture: Gesture): void {
    this.#gesture = gesture;
    this.#gestureLeft = GESTURE_SECONDS;
  }

  face(place: Vector3): void {
    this.rotation.y = Math.atan2(place.x - this.position.x, place.z - this.position.z);
  }

  /** Walks a way, at full speed if its length is 1, and keeps clear of some places. */
  update(seconds: number, way: Vector3, obstacles: readonly Object3D[]): void {
    const ease = 1 - Math.exp(-10 * seconds);
    this.#velocity.lerp(way.clone().clampLength(0, 1).multiplyScalar(this.busy ? 0 : SPEED), ease);
    this.position.addScaledVector(this.#velocity, seconds).clampLength(0, RADIUS - 0.9);
    for (const { position } of obstacles) this.position.sub(position).clampLength(0.8, Infinity).add(position);
    if (!this.busy && way.lengthSq() > 0.01) {
      const turn = Math.atan2(way.x, way.z) - this.rotation.y;
      this.rotation.y += ease * Math.atan2(Math.sin(turn), Math.cos(turn));
    }
    this.#time += seconds;
    this.#flyFamiliar(seconds);
    this.#walk(seconds);
    this.#gesticulate(seconds);
  }

  #flyFamiliar(seconds: number): void {
    const angle = 1.3 * this.#time;
    const perch = new Vector3(1.1 * Math.cos(angle), 2.7 + 0.15 * Math.sin(3 * angle), 1.1 * Math.sin(angle)).add(this.position);
    this.familiar.position.lerp(perch, 1 - Math.exp(-3 * seconds));
  }

  #walk(seconds: number): void {
    const pace = this.#velocity.length() / SPEED;
    this.#stride += 11 * pace * seconds;
    const swing = pace * Math.sin(this.#stride);
    this.#body.position.y = 0.05 * Math.abs(swing) + 0.01 * Math.sin(2 * this.#time);
    this.#body.rotation.set(0.1 * pace, 0.12 * swing, 0);
    this.#swordArm.rotation.set(0.4 * swing - 0.5, 0, -0.25);
    this.#freeArm.rotation.set(-0.7 * swing, 0, 0.25);
    this.#feet.forEach((foot, index) => {
      const phase = this.#stride + Math.PI * index;
      foot.position.y = 0.07 + 0.1 * pace * Math.max(Math.cos(phase), 0);
      foot.position.z = 0.1 + 0.28 * pace * Math.sin(phase);
    });
  }

  #gesticulate(seconds: number): void {
    if (!this.busy) return;
    this.#gestureLeft -= seconds;
    const age = GESTURE_SECONDS - this.#gestureLeft;
    const sweep = 1 - Math.exp(-16 * age);
    const held = MathUtils.smoothstep(this.#gestureLeft, 0, 0.2);
    if (this.#gesture === "swing") {
      this.#body.rotation.y += held * (1.6 * sweep - 0.9);
      this.#swordArm.rotation.x -= 0.8 * held;
      this.#swordArm.rotation.y = held * (1.8 * sweep - 1.1);
    } else {
      this.#body.rotation.y -= this.#gesture === "throw" ? 0.5 * held * sweep : 0;
      this.#freeArm.rotation.x -= held * sweep * (this.#gesture === "throw" ? 1.6 : 2.7);
    }
  }
}
