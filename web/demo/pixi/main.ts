// A comet follows the pointer, behind the nearest trees. A click bursts in the sky, or explodes on the meadow.

import { Engine } from "mote";
import { EffectBatch, EffectContainer, EffectStage } from "mote/pixi";
import { Application, Container, type PointData } from "pixi.js";
import { background, foreground, HEIGHT, HORIZON } from "./landscape.js";

const TINTS = [0xff9a55, 0x66c8ff, 0xff66b0, 0x8cff88, 0xb488ff];

function say(text: string): void {
  document.querySelector("#message")?.replaceChildren(text);
}

async function start(): Promise<void> {
  const app = new Application();
  await app.init({
    preference: "webgl", resizeTo: window, antialias: true, autoDensity: true, resolution: Math.min(devicePixelRatio, 2),
  });
  document.body.prepend(app.canvas);

  const scene = app.stage.addChild(new Container());
  const stage = new EffectStage(app.renderer, await Engine.load(), { pixelsPerMeter: 80, tilt: 0.2, space: scene });
  const [campfire, explosion, starburst, tail] = await Promise.all([
    stage.load("../effects/campfire.moteplay"),
    stage.load("../effects/explosion.moteplay"),
    stage.load("starburst.moteplay"),
    stage.load("comet.moteplay"),
  ]);
  stage.prepare();

  const bursts = new EffectBatch(stage);
  const comet = new EffectContainer(stage, tail, { y: -480 });
  scene.addChild(background(), bursts, new EffectContainer(stage, campfire, { x: -110, y: -85 }), comet, foreground());

  let pointer: PointData | undefined;
  let clicks = 0;
  const pointOf = (event: PointerEvent): PointData => scene.toLocal({ x: event.offsetX, y: event.offsetY });
  app.canvas.addEventListener("pointermove", (event) => (pointer = pointOf(event)));
  app.canvas.addEventListener("pointerleave", () => (pointer = undefined));
  app.canvas.addEventListener("pointerdown", (event) => {
    const position = pointOf(event);
    const inSky = position.y < HORIZON;
    const look = inSky ? { tint: TINTS[clicks++ % TINTS.length] } : { scale: 0.8 };
    bursts.addChild(new EffectContainer(stage, inSky ? starburst : explosion, { position, autoDestroy: true, ...look }));
  });

  let time = 0;
  app.ticker.add(({ deltaMS }) => {
    const seconds = deltaMS / 1000;
    time += seconds;
    scene.position.set(app.screen.width / 2, app.screen.height);
    scene.scale.set(app.screen.height / HEIGHT);
    // Left alone, the comet flies a figure of eight.
    const reach = (0.36 * app.screen.width) / scene.scale.x;
    const goal = pointer ?? { x: reach * Math.sin(1.3 * time), y: -480 + 120 * Math.sin(2.6 * time) };
    const share = 1 - Math.exp(-9 * seconds);
    comet.position.set(comet.x + share * (goal.x - comet.x), comet.y + share * (goal.y - comet.y));
    stage.update(seconds);
  });
  say("Move to lead the comet. Click the sky or the meadow.");
}

start().catch((error: unknown) => say(`The demo cannot start: ${error instanceof Error ? error.message : String(error)}`));
