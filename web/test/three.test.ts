import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import type { Camera, WebGLRenderTarget } from "three";
import { serve } from "./browser.js";
import { mote, scratch } from "./effects.js";
import { type Rig, rigFor } from "./three-rig.js";

declare const rig: Rig;

/** One particle that stays, with some renderers. */
function particle(renderers: Record<string, object>): object {
  const links = Object.keys(renderers).map((link) => ({ link }));
  const emit = { type: "emitter.point", inputs: { rate: 0, burst: 1, lifetime: 100, velocity: [0, 0, 0] } };
  return { nodes: { emit, ...renderers, main: { type: "system", inputs: { emitters: [{ link: "emit" }], renderers: links } } } };
}

const card = { type: "render.billboard", inputs: { size: 3, texture: "square", color: [4, 4, 4, 1] } };
const withSquare = rigFor(particle({ card }));
const SHOWN = "red white blue";
const ABSENT = "red blue blue";

test("an effect is hidden by solids, through any camera and with any kind of depth that can be read", async () => {
  for (const parameters of [{}, { antialias: true, alpha: true, stencil: true, reversedDepthBuffer: true }]) {
    const colors = await withSquare(() => {
      const { three, renderer, scene } = rig;
      const flat = new three.OrthographicCamera(-3, 3, 3, -3, 0.1, 100).translateZ(3);
      rig.add();
      return [rig.camera, flat].map((camera) => {
        renderer.render(scene, camera);
        return [rig.colors(), camera.reversedDepth];
      });
    }, { renderer: parameters });
    const wanted = [SHOWN, "reversedDepthBuffer" in parameters];
    assert.deepEqual(colors, [wanted, wanted]);
  }
});

test("with logarithmic depth nothing hides it, and there is one warning", async () => {
  const got = await withSquare(() => {
    let warnings = 0;
    console.warn = () => warnings++;
    rig.add();
    for (let frame = 0; frame < 2; frame++) rig.renderer.render(rig.scene, rig.camera);
    return { colors: rig.colors(), warnings };
  }, { renderer: { logarithmicDepthBuffer: true } });
  assert.deepEqual(got, { colors: "white white blue", warnings: 1 });
});

test("it draws into render targets, and a composer gets its light unclamped", async () => {
  const { colors, light } = await withSquare(async () => {
    const { three, renderer, scene, camera } = rig;
    const { EffectComposer } = await import("three/addons/postprocessing/EffectComposer.js");
    const { RenderPass } = await import("three/addons/postprocessing/RenderPass.js");
    const { OutputPass } = await import("three/addons/postprocessing/OutputPass.js");
    rig.add();
    const kinds = [
      {},
      { colorSpace: three.SRGBColorSpace, samples: 4 },
      { depthTexture: new three.DepthTexture(32, 32) },
      { type: three.HalfFloatType, samples: 4 },
    ];
    const pixel = new Uint16Array(4);
    const seen = kinds.map((kind) => {
      const composer = new EffectComposer(renderer, new three.WebGLRenderTarget(32, 32, kind));
      const drawnInto = composer.readBuffer;
      composer.addPass(new RenderPass(scene, camera));
      composer.addPass(new OutputPass());
      composer.render();
      if (kind.type) renderer.readRenderTargetPixels(drawnInto, 20, 16, 1, 1, pixel);
      return rig.colors();
    });
    return { colors: seen, light: three.DataUtils.fromHalfFloat(pixel[0] ?? 0) };
  });
  assert.deepEqual(colors, [SHOWN, SHOWN, SHOWN, SHOWN]);
  assert.ok(Math.abs(light - 4) < 0.05, `the light is ${light}`);
});

test("it draws into a cube's faces and the first of several textures, but not in a pass of one material", async () => {
  const got = await withSquare(() => {
    const { three, renderer, scene, camera } = rig;
    rig.wall.visible = false;
    rig.add();
    const middle = (target: WebGLRenderTarget, face?: number): string => {
      const pixel = new Uint8Array(4);
      renderer.readRenderTargetPixels(target, 16, 16, 1, 1, pixel, face);
      return pixel.join();
    };
    const cube = new three.WebGLCubeRenderTarget(32);
    new three.CubeCamera(0.1, 100, cube).translateZ(3).update(renderer, scene);
    const several = new three.WebGLRenderTarget(32, 32, { count: 2 });
    renderer.setRenderTarget(several);
    renderer.render(scene, camera);
    renderer.setRenderTarget(null);
    scene.overrideMaterial = new three.MeshNormalMaterial();
    renderer.render(scene, camera);
    return { ahead: middle(cube, 5), behind: middle(cube, 4), first: middle(several), overridden: rig.colors() };
  });
  const white = "255,255,255,255";
  assert.deepEqual(got, { ahead: white, behind: "0,0,255,255", first: white, overridden: "blue blue blue" });
});

test("it keeps to the viewport and the scissor, at any pixel ratio", async () => {
  const boxes = await withSquare(() => {
    const { renderer, scene, camera } = rig;
    rig.wall.visible = false;
    rig.add();
    renderer.setDrawingBufferSize(16, 16, 2);
    const whiteBox = (): number[] => {
      renderer.render(scene, camera);
      const white = rig.picture().flatMap((level, at) => (at % 4 === 1 && level > 127 ? [at >> 2] : []));
      const [xs, ys] = [white.map((at) => at % 32), white.map((at) => at >> 5)];
      renderer.setScissorTest(false);
      renderer.clear();
      return [Math.min(...xs), Math.min(...ys), Math.max(...xs) + 1, Math.max(...ys) + 1];
    };
    const whole = whiteBox();
    renderer.setScissor(7, 2, 9, 8);
    renderer.setScissorTest(true);
    const cut = whiteBox();
    renderer.setViewport(8, 0, 8, 8);
    return [whole, cut, whiteBox()];
  });
  assert.deepEqual(boxes, [[8, 8, 24, 24], [14, 8, 24, 20], [20, 4, 28, 12]]);
});

test("visible, layers, parents, removal and cloning work as for a mesh", async () => {
  const got = await withSquare(() => {
    const { three, renderer, scene, camera, stage } = rig;
    const object = rig.add();
    const group = new three.Group().add(object);
    scene.add(group);
    const after = (change: () => unknown, through: Camera = camera): string => {
      change();
      stage.update(0.1);
      renderer.render(scene, through);
      return `${rig.colors()} ${stage.world.statistics().instances}`;
    };
    const other = camera.clone();
    other.layers.enable(3);
    return {
      invisibleParent: after(() => (group.visible = false)),
      visibleParent: after(() => (group.visible = true)),
      otherLayer: after(() => object.layers.set(3)),
      cameraOfThatLayer: after(() => {}, other),
      noSize: after(() => group.scale.setScalar(0), other),
      stretchedAndMirrored: after(() => group.scale.set(-1, 2, 0.5), other),
      cloned: after(() => scene.add(group.clone())),
      removed: after(() => scene.remove(...scene.getObjectsByProperty("type", "Group")), other),
      addedAgain: after(() => scene.add(object), other),
      disposed: after(() => object.dispose(), other),
    };
  });
  assert.deepEqual(got, {
    invisibleParent: `${ABSENT} 1`,
    visibleParent: `${SHOWN} 1`,
    otherLayer: `${ABSENT} 1`,
    cameraOfThatLayer: `${SHOWN} 1`,
    noSize: `${ABSENT} 1`,
    stretchedAndMirrored: `${SHOWN} 1`,
    cloned: `${ABSENT} 2`,
    removed: `${ABSENT} 0`,
    addedAgain: `${SHOWN} 1`,
    disposed: `${ABSENT} 0`,
  });
});

test("a moving parent leaves an even trail, and the object tells of events and of its end", async () => {
  const withTrail = rigFor({
    parameters: { rate: { value: 1, min: 0, max: 1000 } },
    nodes: {
      rate: { type: "value.parameter", inputs: { name: "rate" } },
      tell: { type: "action.notify", inputs: { name: "born" } },
      emit: {
        type: "emitter.point",
        inputs: {
          rate: { link: "rate" }, lifetime: 1, velocity: [0, 0, 0], inherit_velocity: 0, initializers: [{ link: "tell" }],
        },
      },
      card,
      main: { type: "system", inputs: { emitters: [{ link: "emit" }], renderers: [{ link: "card" }] } },
    },
  });
  const { places, heard, inScene } = await withTrail(() => {
    const { three, scene, stage } = rig;
    const object = new rig.mote.EffectObject(rig.effect, { parameters: { rate: 100 }, removeWhenFinished: true });
    const events = new Set<string>();
    object.addEventListener("notified", ({ name }) => events.add(name));
    object.addEventListener("finished", () => events.add("finished"));
    const parent = new three.Group().add(object).translateX(5);
    scene.add(parent);
    stage.update(0);
    for (let frame = 0; frame < 3; frame++) {
      parent.position.x += 1;
      stage.update(0.1);
    }
    const xs = object.instance?.particles("main").map(({ position }) => position[0]) ?? [];
    object.stop();
    for (let frame = 0; frame < 6; frame++) stage.update(0.25);
    return { places: xs.sort((a, b) => a - b), heard: [...events], inScene: object.parent !== null };
  });
  assert.ok(places.length >= 28, `there are ${places.length} particles`);
  places.slice(1).forEach((x, i) => assert.ok(Math.abs(x - (places[i] ?? 0) - 0.1) < 0.01, places.join()));
  assert.deepEqual({ heard, inScene }, { heard: ["born", "finished"], inScene: false });
});

test("decals land on the scene, and lights reach its materials with no new program", async () => {
  const withMark = rigFor(particle({
    mark: { type: "render.decal", inputs: { size: 2, depth: 8, rotation: [90, 0, 0], texture: "square", color: [0, 1, 0, 1] } },
    lamp: { type: "render.light", inputs: { radius: 50, color: [1, 1, 1, 1], intensity: 1, offset: [0, 0, 3] } },
  }));
  const got = await withMark(() => {
    const { three, renderer, scene, camera, stage, wall } = rig;
    wall.material = new three.MeshLambertMaterial();
    const frame = (): string[] => {
      stage.update(0.1);
      renderer.render(scene, camera);
      return rig.colors().split(" ");
    };
    const [dark] = frame();
    const programs = renderer.info.programs?.length;
    const object = rig.add();
    frame();
    const onWall = frame();
    const lights = stage.lights.map(({ intensity, distance, position }) => [intensity, distance, position.z]);
    const lit = rig.picture()[4 * (26 * 32 + 15)];
    object.dispose();
    frame();
    return { dark, onWall, lights, lit, after: frame()[0], compiled: renderer.info.programs?.length !== programs };
  }, { lights: 2 });
  const { lit = 0, lights, ...rest } = got;
  assert.deepEqual(rest, { dark: "0,0,0", onWall: ["0,255,0", "blue", "blue"], after: "0,0,0", compiled: false });
  assert.deepEqual([lights[0], lights[1]?.[0]], [[Math.PI, 50, 3], 0]);
  // The pixel is 2.39 m from the lamp and 33 degrees off its normal, which leaves 0.146 of the light.
  assert.ok(Math.abs(lit - 107) <= 2, `the wall's level is ${lit}`);
});

test("three.js's own pictures are the same with an effect as without", async () => {
  const { before, during, after, bound, covered } = await withSquare(() => {
    const { three, renderer, scene, camera, stage, wall } = rig;
    const map = new three.DataTexture(new Uint8Array([255, 0, 0, 255, 0, 255, 0, 128]), 2, 1);
    map.needsUpdate = true;
    wall.material = new three.MeshLambertMaterial({ map, transparent: true });
    // This shares all its state with the wall, and is drawn after the stage.
    const pane = wall.clone().translateX(9);
    pane.renderOrder = stage.renderOrder + 1;
    scene.add(pane, new three.AmbientLight(0xffffff, 2));
    const target = new three.WebGLRenderTarget(32, 32, { samples: 4 });
    let kept = true;
    const pictures = (): number[][] => {
      const pixels = new Uint8Array(4 * 32 * 32);
      renderer.setRenderTarget(target);
      renderer.render(scene, camera);
      kept &&= renderer.getRenderTarget() === target;
      renderer.readRenderTargetPixels(target, 0, 0, 32, 32, pixels);
      renderer.setRenderTarget(null);
      renderer.render(scene, camera);
      return [[...pixels], rig.picture()];
    };
    const plain = pictures();
    const object = rig.add();
    const withEffect = pictures();
    const drawn = rig.colors().includes("white");
    object.visible = false;
    return { before: plain, during: withEffect, after: pictures(), bound: kept, covered: drawn };
  });
  const outsideSquare = (pixels: number[]) => pixels.filter((_, at) => [(at >> 2) % 32, at >> 7].some((n) => n < 7 || n > 24));
  assert.ok(bound && covered);
  assert.deepEqual(during.map(outsideSquare), before.map(outsideSquare));
  assert.deepEqual(after, before);
});

test("it draws again after the context is lost and restored", async () => {
  const colors = await withSquare(async () => {
    const { renderer, scene, camera } = rig;
    const next = (event: string) => new Promise((done) => renderer.domElement.addEventListener(event, () => setTimeout(done)));
    rig.add();
    renderer.render(scene, camera);
    renderer.forceContextLoss();
    renderer.render(scene, camera);
    await next("webglcontextlost");
    rig.stage.update(0.1);
    renderer.render(scene, camera);
    renderer.forceContextRestore();
    await next("webglcontextrestored");
    renderer.render(scene, camera);
    return rig.colors();
  });
  assert.equal(colors, SHOWN);
});

test("500 instances take the draw calls of one, and dispose frees all that the stage made", async () => {
  const { calls, objects, colors } = await rigFor("hit_impact")(() => {
    const { renderer, scene, camera, stage } = rig;
    const gl = renderer.getContext();
    let count = 0;
    for (const name of ["drawArrays", "drawElements", "drawArraysInstanced", "drawElementsInstanced"]) {
      const call = Reflect.get(gl, name) as (...args: unknown[]) => void;
      Reflect.set(gl, name, (...args: unknown[]) => {
        count++;
        call.apply(gl, args);
      });
    }
    const frame = (instances: number): number => {
      const made = Array.from({ length: instances }, (_, i) => new rig.mote.EffectObject(rig.effect).translateX(i / 500));
      for (const object of made) {
        object.scale.setScalar(0.2);
        scene.add(object);
      }
      stage.update(0.1);
      count = 0;
      renderer.render(scene, camera);
      scene.remove(...made);
      return count;
    };
    stage.visible = false;
    frame(0);
    const without = rig.glObjects();
    stage.visible = true;
    const counts = [frame(0), frame(1), frame(500)];
    const most = rig.glObjects();
    stage.dispose();
    renderer.render(scene, camera);
    return { calls: counts, objects: { more: most > without, left: rig.glObjects() - without }, colors: rig.colors() };
  });
  const [none = 0, one = 0, many = 0] = calls;
  assert.ok(none < one && many <= one, calls.join());
  assert.deepEqual(objects, { more: true, left: 0 });
  assert.equal(colors, ABSENT);
});

test("an effect looks as it does in mote render", async (t) => {
  const path = join(scratch, "explosion.png");
  mote("render", "explosion", "--time", "0.5", "--size", "128x128", "--background", "#304050", "-o", path);
  serve("/explosion.png", readFileSync(path));
  const { error, signal } = await rigFor("explosion")(async () => {
    const { three, renderer, scene, camera } = rig;
    rig.wall.visible = false;
    scene.background = new three.Color("#304050");
    camera.fov = 42;
    camera.position.set(0, 3, 10.4);
    camera.lookAt(0, 2.4, 0);
    camera.updateProjectionMatrix();
    const image = await createImageBitmap(await (await fetch("/explosion.png")).blob(), { imageOrientation: "flipY" });
    const flat = new OffscreenCanvas(128, 128).getContext("2d");
    flat?.drawImage(image, 0, 0);
    const wanted = flat?.getImageData(0, 0, 128, 128).data ?? [];
    const distance = (): number => {
      renderer.render(scene, camera);
      return rig.picture().reduce((sum, level, at) => sum + Math.abs(level - (wanted[at] ?? 0)), 0) / (3 * 128 * 128);
    };
    const empty = distance();
    rig.add({ seed: (await import("mote")).FILE_SEED, autoplay: false }).play().seek(0.5);
    return { error: distance(), signal: empty };
  }, { size: 128 });
  t.diagnostic(`the levels differ by ${error.toFixed(2)} on average, and by ${signal.toFixed(2)} without the effect`);
  assert.ok(signal > 5 && error < 0.5);
});
