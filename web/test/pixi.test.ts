// The canvas is 64 pixels square and blue, with 16 pixels to the metre. The usual effect is a white square of one metre.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import type { Engine } from "mote";
import type * as Mote from "mote/pixi";
import type * as Pixi from "pixi.js";
import { serve, withPage } from "./browser.js";
import { mote as program, playFile, scratch, source } from "./effects.js";

function cards(emitter: object, card: object = {}, space = "local"): object {
  return {
    nodes: {
      emit: { type: "emitter.point", inputs: { rate: 0, burst: 1, lifetime: 5, velocity: [0, 0, 0], ...emitter } },
      card: { type: "render.billboard", inputs: { size: 1, texture: "square", ...card } },
      main: { type: "system", inputs: { space, emitters: [{ link: "emit" }], renderers: [{ link: "card" }] } },
    },
  };
}

const SPRAY = {
  camera: { position: [0, 0, 10], target: [0, 0, 0], ortho: 4 },
  nodes: {
    emit: { type: "emitter.ellipsoid", inputs: { rate: 60, lifetime: 2, radii: 0.3, speed: 0.7, velocity: [0.6, 1, 0] } },
    smoke: { type: "render.billboard", inputs: { size: 0.7, texture: "smoke", color: [0.2, 0.5, 0.3, 0.5] } },
    spark: { type: "render.billboard", inputs: { size: 0.2, blend: "add", color: [6, 2, 0.5, 1] } },
    main: { type: "system", inputs: { emitters: [{ link: "emit" }], renderers: [{ link: "smoke" }, { link: "spark" }] } },
    picture: { type: "scene.picture", inputs: { bloom: 0.4, tone_map: "filmic" } },
  },
};

const EFFECTS = {
  square: cards({}),
  raised: cards({ position: [1, 1, 0] }),
  trail: cards({ rate: 600, burst: 0 }, { size: 0.5 }, "world"),
  glow: cards({}, { blend: "add", color: [1, 0, 0, 1] }),
  spray: SPRAY,
};
for (const [name, effect] of Object.entries(EFFECTS)) serve(`/${name}.moteplay`, playFile(effect));

interface Game {
  pixi: typeof Pixi;
  mote: typeof Mote;
  engine: Engine;
  renderer: Pixi.WebGLRenderer;
  root: Pixi.Container;
  stage: Mote.EffectStage;
  /** Makes a container at the canvas's middle, and adds it to the root unless it is given a parent. */
  play(name: keyof typeof EFFECTS, options?: Mote.EffectOptions): Mote.EffectContainer;
  /** Adds a green sprite. */
  sprite(x: number, y: number, width: number, height: number): Pixi.Sprite;
  /** Updates, renders, and names the colours at pairs of coordinates. */
  see(...coordinates: number[]): string;
  /** Takes all out of the root, and puts it back in its place. */
  clear(): void;
}

declare const game: Game;

interface Setup {
  resolution?: number;
  antialias?: boolean;
  background?: number;
  tilt?: number;
}

async function openGame([names, { tilt, ...options }]: readonly [string[], Setup]): Promise<void> {
  const [pixi, core, mote] = await Promise.all([import("pixi.js"), import("mote"), import("mote/pixi")]);
  const renderer = new pixi.WebGLRenderer();
  await renderer.init({ width: 64, height: 64, background: 0x0000ff, ...options });
  const engine = await core.Engine.load();
  const stage = new mote.EffectStage(renderer, engine, { pixelsPerMeter: 16, tilt });
  const effects = await Promise.all(names.map((name) => stage.load(`/${name}.moteplay`)));
  const root = new pixi.Container();
  const made: Game = {
    pixi, mote, engine, renderer, root, stage,
    play(name, given) {
      const effect = effects[names.indexOf(name)];
      if (!effect) throw new Error(`there is no effect ${name}`);
      return new mote.EffectContainer(stage, effect, { x: 32, y: 32, parent: root, seed: core.FILE_SEED, ...given });
    },
    sprite: (x, y, width, height) =>
      new pixi.Sprite({ texture: pixi.Texture.WHITE, tint: 0x00ff00, x, y, width, height, parent: root }),
    see(...coordinates) {
      stage.update(0.1);
      renderer.render(root);
      const { gl, resolution } = renderer;
      const known: Record<string, string> = { fff: "white", "00f": "blue", "0f0": "green", f00: "red", f0f: "magenta" };
      return coordinates.filter((_, i) => i % 2 === 0).map((x, i) => {
        const pixel = new Uint8Array(4), y = coordinates[2 * i + 1] ?? 0;
        gl.readPixels(x * resolution, (63 - y) * resolution, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
        const digits = [...pixel.subarray(0, 3)].map((value) => (value >> 4).toString(16)).join("");
        return known[digits] ?? digits;
      }).join(" ");
    },
    clear() {
      for (const child of root.removeChildren()) child.destroy({ children: true });
      root.position.set(0, 0);
    },
  };
  Object.assign(globalThis, { game: made });
}

/** Opening a page takes most of the time, so the steps of a test share one. */
function inGame(setup: Setup, steps: (run: Run) => Promise<void>): Promise<void> {
  return withPage(async (page) => {
    await page.evaluate(openGame, [Object.keys(EFFECTS), setup] as const);
    await steps(async (work) => {
      await page.evaluate(() => game.clear());
      return page.evaluate(work);
    });
  });
}

type Run = <T>(work: () => T | Promise<T>) => Promise<T>;

test("an effect behaves as a sprite does", (t) => inGame({}, async (run) => {
  const step = (name: string, work: () => unknown, want: unknown) =>
    t.test(name, async () => assert.deepEqual(await run(work), want));

  await step("Y is up, and it turns, mirrors, scales and stretches", () => {
    const effect = game.play("raised");
    const corners = () => game.see(48, 16, 48, 48, 16, 16);
    const plain = corners();
    effect.angle = 90;
    const turned = corners();
    effect.angle = 0;
    effect.scale.x = -1;
    const mirrored = corners();
    effect.scale.set(0);
    const gone = game.see(32, 32, 48, 16);
    effect.scale.set(0.5, 1.5);
    return [plain, turned, mirrored, gone, game.see(40, 8, 40, 17, 46, 8)];
  }, ["white blue blue", "blue white blue", "blue blue white", "blue blue", "white white blue"]);

  await step("a sheared stage shears it", () => {
    game.play("square", { x: 16 });
    game.root.skew.x = Math.PI / 4;
    const seen = game.see(39, 22, 48, 26, 29, 19, 48, 18, 29, 26);
    game.root.skew.x = 0;
    return seen;
  }, "white white white blue blue");

  await step("it keeps its place among sprites, and adds light to them", () => {
    game.sprite(0, 0, 30, 64);
    game.play("square");
    game.sprite(36, 0, 28, 64);
    game.play("glow", { y: 8 });
    return game.see(26, 32, 38, 32, 10, 32, 32, 8, 26, 8);
  }, "white green green magenta ff0");

  await step("it takes its parents' alpha, tint and visibility", () => [false, true].map((isRenderGroup) => {
    game.clear();
    const parent = new game.pixi.Container({ parent: game.root, tint: 0xff00ff, isRenderGroup });
    game.play("square", { parent, tint: 0xffff00, isRenderGroup });
    const tinted = game.see(32, 32);
    parent.alpha = 0.3;
    const faded = game.see(32, 32);
    parent.visible = false;
    return `${tinted} ${faded} ${game.see(32, 32)}`;
  }), ["red 40b blue", "red 40b blue"]);

  await step("a move leaves a trail, but a jump and a scroll do not", () => {
    const effect = game.play("trail", { x: 8 });
    game.see();
    effect.x = 56;
    const moved = game.see(8, 32, 32, 32);
    effect.y = 8;
    effect.teleport();
    const jumped = game.see(56, 20, 56, 8);
    game.root.y = 16;
    return [moved, jumped, game.see(32, 32, 32, 48, 56, 36)];
  }, ["white white", "blue white", "blue white blue"]);

  await step("masks cut it, and go on cutting the sprites after it", () => [false, true].map((soft) => {
    game.clear();
    const mask = soft ? game.sprite(0, 0, 32, 64) : new game.pixi.Graphics({ parent: game.root }).rect(0, 0, 32, 64).fill(0);
    if (soft) mask.tint = 0xffffff;
    const parent = new game.pixi.Container({ parent: game.root, mask });
    game.play("square", { parent });
    parent.addChild(game.sprite(0, 0, 64, 8));
    return game.see(28, 32, 36, 32, 28, 4, 36, 4);
  }), ["white blue green blue", "white blue green blue"]);

  await step("it is drawn through a filter, and into a texture", () => {
    const effect = game.play("raised", { filters: [new game.pixi.AlphaFilter({ alpha: 0.3 })] });
    const filtered = game.see(48, 16, 48, 48);
    effect.filters = [];
    const texture = game.pixi.RenderTexture.create({ width: 64, height: 40, resolution: 2, antialias: true });
    game.renderer.render({ container: game.root, target: texture });
    game.clear();
    game.root.addChild(new game.pixi.Sprite(texture));
    return [filtered, game.see(48, 16, 48, 28, 36, 16)];
  }, ["44f blue", "white blue blue"]);

  await step("it takes a blend mode, can be cached as a texture, and follows a resize", () => {
    game.sprite(0, 0, 32, 64);
    const effect = game.play("square", { tint: 0xff0000, blendMode: "add" });
    const added = game.see(28, 32, 36, 32);
    effect.blendMode = "normal";
    const parent = new game.pixi.Container({ parent: game.root, children: [effect], x: 16 });
    parent.cacheAsTexture(true);
    const cached = game.see(48, 32, 36, 32);
    parent.cacheAsTexture(false);
    game.renderer.resize(128, 64);
    parent.x = 64;
    const resized = game.see(96, 32, 48, 32);
    game.renderer.resize(64, 64);
    return [added, cached, resized];
  }, ["ff0 magenta", "red blue", "red blue"]);

  await step("its bounds hold it closely", () => {
    const effect = game.play("raised");
    game.see();
    const { minX, minY, maxX, maxY } = effect.getBounds();
    return [minX <= 40 && minX > 24, minY <= 8 && minY > -4, maxX >= 56 && maxX < 68, maxY >= 24 && maxY < 40];
  }, [true, true, true, true]);

  await step("in a batch, 500 take the draw calls of one, and keep their own tint and visibility", () => {
    const { gl } = game.renderer;
    let calls = 0;
    for (const name of ["drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"] as const) {
      const draw = gl[name].bind(gl) as (...given: number[]) => void;
      gl[name] = (...given: number[]) => {
        calls++;
        draw(...given);
      };
    }
    const parent = new game.mote.EffectBatch(game.stage, { parent: game.root, x: 8 });
    game.play("square", { parent, x: 0, y: 8, tint: 0xff0000 });
    game.see();
    const one = calls;
    game.play("square", { parent, x: 48, y: 8, visible: false });
    for (let i = 0; i < 498; i++) game.play("square", { parent, x: i / 10 });
    const seen = game.see(8, 8, 56, 8, 8, 32, 56, 32);
    const many = calls - one;
    parent.filters = [new game.pixi.AlphaFilter({ alpha: 0.3 })];
    return [seen, one > 1, many === one, game.see(8, 8, 56, 32)];
  }, ["red blue white white", true, true, "40b 44f"]);

  await step("one that ends says so once, and can destroy itself", () => {
    let completions = 0;
    const effect = game.play("square", { autoDestroy: true, onComplete: () => completions++ });
    const looping = game.play("square", { autoDestroy: true, loop: true });
    for (let i = 0; i < 30; i++) game.stage.update(0.2);
    const destroyed = [effect.destroyed, looping.destroyed];
    looping.destroy();
    return [completions, destroyed, game.stage.world.statistics().instances];
  }, [1, [true, false], 0]);

  await step("it survives a lost context", async () => {
    const { gl } = game.renderer;
    const next = (event: string) => new Promise((resolve) => gl.canvas.addEventListener(event, () => setTimeout(resolve)));
    const loser = gl.getExtension("WEBGL_lose_context");
    game.play("square");
    game.sprite(0, 0, 8, 8);
    game.see();
    loser?.loseContext();
    await next("webglcontextlost");
    game.see();
    loser?.restoreContext();
    await next("webglcontextrestored");
    return game.see(32, 32, 4, 4, 60, 60);
  }, "white green blue");

  await step("WebGPU gets a readable message", () => {
    try {
      return new game.mote.EffectStage(new game.pixi.WebGPURenderer(), game.engine);
    } catch (error) {
      return String(error);
    }
  }, 'TypeError: Mote draws with WebGL 2, but PixiJS is using webgpu; give app.init() preference: "webgl"');

  await step("destroying a stage frees all that it made", async () => {
    const gl = game.renderer.gl as unknown as Record<string, (...given: unknown[]) => unknown>;
    const alive = new Set<unknown>();
    for (const kind of ["Texture", "Buffer", "Framebuffer", "Renderbuffer", "Program", "VertexArray", "Sampler"]) {
      const create = gl[`create${kind}`]?.bind(gl), remove = gl[`delete${kind}`]?.bind(gl);
      gl[`create${kind}`] = () => {
        const made = create?.();
        alive.add(made);
        return made;
      };
      gl[`delete${kind}`] = (made) => {
        alive.delete(made);
        remove?.(made);
      };
    }
    const stage = new game.mote.EffectStage(game.renderer, game.engine);
    const effect = new game.mote.EffectContainer(stage, await stage.load("/square.moteplay"), { parent: game.root });
    stage.update(0.1);
    const seen = game.see(32, 32), some = alive.size > 0;
    stage.destroy();
    const left = [...alive].map(String);
    game.renderer.destroy();
    return [seen, some, left, effect.destroyed];
  }, ["white", true, [], true]);
}));

test("it is the same at twice the resolution, with samples, and a tilted camera shortens what stands", () =>
  inGame({ resolution: 2, antialias: true, tilt: Math.PI / 3 }, async (run) => {
    const got = await run(() => {
      game.play("raised");
      game.stage.prepare();
      const { x, y } = game.stage.toPixels(game.stage.toMeters({ x: 5, y: 7 }));
      return [game.see(48, 24, 41, 17, 54, 30, 48, 14, 38, 24), Math.round(x), Math.round(y)];
    });
    assert.deepEqual(got, ["white white white blue blue", 5, 7]);
  }));

test("the picture is that of mote render through an orthographic camera", async () => {
  const path = join(scratch, "spray.png");
  program("render", source(SPRAY), "--time", "1", "--size", "64x64", "--background", "#000000", "-o", path);
  serve("/spray.png", readFileSync(path));
  await inGame({ background: 0 }, async (run) => {
    const { light, worst } = await run(async () => {
      const paper = new OffscreenCanvas(64, 64).getContext("2d", { willReadFrequently: true });
      const pixels = (picture: CanvasImageSource): number[] => {
        paper?.drawImage(picture, 0, 0);
        return [...(paper?.getImageData(0, 0, 64, 64).data ?? [])].filter((_, i) => i % 4 !== 3);
      };
      const want = pixels(await createImageBitmap(await (await fetch("/spray.png")).blob()));
      game.play("spray").instance.seek(1);
      game.renderer.render(game.root);
      const differences = pixels(game.renderer.canvas).map((value, i) => Math.abs(value - (want[i] ?? 0)));
      return { light: want.reduce((sum, value) => sum + value) / want.length, worst: Math.max(...differences) };
    });
    assert.ok(light > 10, `the picture is nearly black, at ${light}`);
    assert.ok(worst <= 8, `a channel differs by ${worst}`);
  });
});
