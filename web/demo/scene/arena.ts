import { at, type Effect } from "mote";
import { EffectObject, type EffectStage } from "mote/three";
import {
  BoxGeometry, CircleGeometry, Color, CylinderGeometry, DirectionalLight, ExtrudeGeometry, Fog, Group, HemisphereLight, MathUtils,
  PointLight, type Scene, Shape, SphereGeometry, Vector3,
} from "three";
import { paint, part } from "./parts.js";

export const RADIUS = 6.6;
const NIGHT = new Color("#090c18");
const MOON = new Vector3(-5, 9, 4);
const FULL_TURN = 2 * Math.PI;

/** A straw target, which rocks when it is struck. */
export class Dummy extends Group {
  #sinceHit = Infinity;

  constructor() {
    super();
    const [wood, straw] = [paint("#6b4a2f"), paint("#c9a45c")];
    part(this, new CylinderGeometry(0.3, 0.36, 0.12, 8), wood, 0, 0.06);
    part(this, new CylinderGeometry(0.06, 0.06, 1.5, 6), wood, 0, 0.75);
    part(this, new BoxGeometry(1.25, 0.1, 0.1), wood, 0, 1.36);
    part(this, new CylinderGeometry(0.3, 0.22, 0.8, 8), straw, 0, 1.1);
    part(this, new CylinderGeometry(0.27, 0.26, 0.1, 8), paint("#9c2f26"), 0, 0.98);
    part(this, new SphereGeometry(0.2, 8, 6), straw, 0, 1.7);
  }

  strike(): void {
    this.#sinceHit = 0;
  }

  update(seconds: number): void {
    this.#sinceHit = Math.min(this.#sinceHit + seconds, 10);
    this.rotation.x = -0.45 * Math.exp(-3 * this.#sinceHit) * Math.sin(13 * this.#sinceHit);
  }
}

/** A ruined ring of stone at night. Its solids are also colliders, which fireballs burst on and embers bounce off. */
export class Arena {
  readonly dummies: Dummy[] = [];
  readonly #torchlights: PointLight[] = [];
  readonly #scene: Scene;
  readonly #stage: EffectStage;
  readonly #stones = ["#7d7c80", "#8b8784", "#6f7078", "#858079", "#77747a"].map((color) => paint(color));
  #time = 0;

  constructor(scene: Scene, stage: EffectStage, torch: Effect) {
    this.#scene = scene;
    this.#stage = stage;
    MathUtils.seededRandom(7);
    this.#addNight();
    this.#addFloor();
    this.#addWall();
    for (const turn of [0.09, 0.41, 0.62, 0.87]) this.#addTorch(torch, around(turn, 5.1));
    for (const turn of [0.5, 0.73, 0.97]) this.#addDummy(around(turn, 4.7));
  }

  update(seconds: number, visitor: Vector3): void {
    this.#time += seconds;
    for (const dummy of this.dummies) dummy.update(seconds);
    // The torch effect has no light of its own, so these flare and flicker as its flame does.
    this.#torchlights.forEach((light, index) => {
      const time = this.#time + index;
      const near = 1 - MathUtils.smoothstep(light.getWorldPosition(new Vector3()).setY(0).distanceTo(visitor), 1, 3.5);
      light.intensity = (11 + 13 * near) * (1 + 0.1 * Math.sin(17 * time) + 0.07 * Math.sin(29 * time));
    });
  }

  #addNight(): void {
    const moon = new DirectionalLight("#a9c0ff", 1.1);
    moon.position.copy(MOON);
    moon.castShadow = true;
    moon.shadow.mapSize.setScalar(1024);
    moon.shadow.normalBias = 0.04;
    Object.assign(moon.shadow.camera, { left: -9, right: 9, top: 9, bottom: -9, far: 25 });
    this.#scene.add(moon, new HemisphereLight("#6478a8", "#2a2026", 0.7));
    this.#scene.background = NIGHT;
    this.#scene.fog = new Fog(NIGHT, 13, 30);
    // Smoke is lit by the same night as the stones.
    this.#stage.light = { toward: MOON.toArray(), color: [0.12, 0.16, 0.3], ambient: [0.06, 0.06, 0.1] };
  }

  #addFloor(): void {
    part(this.#scene, new CircleGeometry(60).rotateX(-Math.PI / 2), paint("#1d2420"), 0, -0.07);
    const width = RADIUS / 7;
    for (let ring = 0; ring < 7; ring++) {
      const count = 4 + 5 * ring;
      const slab = arcStone(ring * width + 0.04, (ring + 1) * width - 0.04, FULL_TURN / count, 0.1);
      for (let i = 0; i < count; i++) {
        const stone = part(this.#scene, slab, this.#anyStone(), 0, -0.13 - 0.02 * MathUtils.seededRandom());
        stone.rotation.y = ring + (FULL_TURN * i) / count;
        stone.castShadow = false;
      }
    }
    this.#stage.world.addPlane(at(0, 0, 0), [0, 1, 0]);
  }

  #addWall(): void {
    const count = 32;
    const block = arcStone(RADIUS, RADIUS + 0.6, FULL_TURN / count, 0.42);
    for (let i = 0; i < count; i++) {
      const place = around(i / count, RADIUS + 0.3);
      // It has fallen on the camera's side, so that it hides nothing.
      const rows = Math.max(1, Math.round(2.3 - (2.6 * place.z) / RADIUS + MathUtils.seededRandom() - 0.5));
      for (let row = 0; row < rows; row++) {
        part(this.#scene, block, this.#anyStone(), 0, row * 0.48).rotation.y = (-FULL_TURN * (i + (row % 2) / 2)) / count;
      }
      const box = new Group();
      box.position.copy(place).setY(rows * 0.24);
      box.lookAt(0, box.position.y, 0);
      box.updateMatrix();
      this.#stage.world.addBox(box.matrix.elements, [1.45, rows * 0.48, 0.6]);
      if (i % 4 === 2 && place.z < 0) this.#addPillar(place.multiplyScalar(0.94), rows * 0.48 + 0.9);
    }
  }

  #addPillar({ x, z }: Vector3, height: number): void {
    part(this.#scene, new CylinderGeometry(0.5, 0.58, 0.35, 8), this.#anyStone(), x, 0.17, z);
    part(this.#scene, new CylinderGeometry(0.36, 0.42, height, 8), this.#anyStone(), x, height / 2, z);
    part(this.#scene, new CylinderGeometry(0.56, 0.4, 0.3, 8), this.#anyStone(), x, height, z);
    this.#stage.world.addBox(at(x, height / 2, z), [0.7, height, 0.7]);
  }

  #addTorch(effect: Effect, place: Vector3): void {
    const torch = new EffectObject(effect, { parameters: { reach: 3, flame_size: 1.5 } });
    torch.position.copy(place);
    torch.scale.setScalar(1.15);
    const light = new PointLight("#ff9a48", 0, 9);
    light.position.y = 1.75;
    part(torch, new CylinderGeometry(0.13, 0.24, 0.25, 6), this.#anyStone(), 0, 0.12);
    this.#scene.add(torch.add(light));
    this.#torchlights.push(light);
  }

  #addDummy(place: Vector3): void {
    const dummy = new Dummy();
    dummy.position.copy(place);
    dummy.rotation.reorder("YXZ").y = Math.atan2(-place.x, -place.z);
    this.#scene.add(dummy);
    this.#stage.world.addSphere(at(place.x, 1.2, place.z), 0.45);
    this.dummies.push(dummy);
  }

  #anyStone() {
    return this.#stones[Math.floor(MathUtils.seededRandom() * this.#stones.length)] ?? paint("grey");
  }
}

/** A place on the floor, at a share of a turn round the middle. */
export function around(turn: number, distance: number): Vector3 {
  return new Vector3(Math.cos(FULL_TURN * turn), 0, Math.sin(FULL_TURN * turn)).multiplyScalar(distance);
}

/** A piece of a ring, with chipped edges. */
function arcStone(inner: number, outer: number, angle: number, height: number): ExtrudeGeometry {
  const half = angle / 2 - 0.04 / outer;
  const outline = new Shape().absarc(0, 0, outer, -half, half).absarc(0, 0, inner, half, -half, true);
  const settings = { depth: height, curveSegments: 2, bevelSegments: 1, bevelSize: 0.025, bevelThickness: 0.03 };
  return new ExtrudeGeometry(outline, settings).rotateX(-Math.PI / 2);
}
