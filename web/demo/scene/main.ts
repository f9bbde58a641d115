// A wizard walks round an arena, and casts the built-in effects in an ordinary three.js scene.

import { Engine } from "mote";
import { EffectStage } from "mote/three";
import { NeutralToneMapping, PerspectiveCamera, Scene, Vector3, WebGLRenderer } from "three";
import { Arena } from "./arena.js";
import { Hero } from "./hero.js";
import { Player } from "./player.js";
import { Caster, loadEffects } from "./spells.js";

const LONGEST_FRAME = 0.1;

function say(text: string): void {
  document.querySelector("[role=status]")?.replaceChildren(text);
}

async function start(canvas: HTMLCanvasElement): Promise<void> {
  const renderer = new WebGLRenderer({ canvas, antialias: true });
  renderer.toneMapping = NeutralToneMapping;
  renderer.shadowMap.enabled = true;
  const scene = new Scene();
  const camera = new PerspectiveCamera(38, 1, 0.5, 80);

  const stage = new EffectStage(await Engine.load(), { lights: 4 });
  const effects = await loadEffects(stage);
  stage.grading = { bloom: 0.3, toneMap: "shoulder" };
  stage.prepare();

  const arena = new Arena(scene, stage, effects.torch);
  const hero = new Hero();
  hero.position.set(0, 0, 2.5);
  stage.observer = hero.familiar;
  scene.add(stage, hero, hero.familiar);
  const player = new Player(hero, new Caster(effects, scene, hero, arena.dummies), canvas, camera);

  const resize = (): void => {
    renderer.setDrawingBufferSize(innerWidth, innerHeight, Math.min(devicePixelRatio, 2));
    camera.aspect = innerWidth / innerHeight;
    camera.zoom = Math.min(1, 0.2 + camera.aspect * 0.65);
    camera.updateProjectionMatrix();
  };
  addEventListener("resize", resize);
  resize();

  const watched = new Vector3();
  let last: number | undefined;
  say("Walk with the arrow keys, or tap the floor.");
  renderer.setAnimationLoop((now) => {
    const seconds = Math.min((now - (last ?? now)) / 1000, LONGEST_FRAME);
    last = now;
    hero.update(seconds, player.steer(seconds), arena.dummies);
    arena.update(seconds, hero.position);
    watched.lerp(hero.position.clone().multiplyScalar(0.6), 1 - Math.exp(-3 * seconds));
    camera.position.set(watched.x, 5.2, watched.z + 9.6);
    camera.lookAt(watched.x, 0.9, watched.z);
    stage.update(seconds);
    renderer.render(scene, camera);
  });
}

start(document.querySelector("canvas") ?? document.createElement("canvas")).catch((error: unknown) => {
  say(`The scene cannot start: ${error instanceof Error ? error.message : String(error)}`);
});
