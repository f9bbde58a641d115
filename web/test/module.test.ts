import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { getHeapSpaceStatistics } from "node:v8";
import { at, Engine, FILE_SEED, type Particle, World } from "mote";
import { playFile, web } from "./effects.js";

const MB = 2 ** 20;
const bytes = readFileSync(join(web, "dist/mote.wasm"));
const compiled = await WebAssembly.compile(bytes);
const dots = playFile({
  parameters: { rate: { value: 60 } },
  nodes: {
    rate: { type: "value.parameter", inputs: { name: "rate" } },
    jet: { type: "emitter.point", inputs: { rate: { link: "rate" }, lifetime: 0.2 } },
    dots: { type: "system", inputs: { emitters: [{ link: "jet" }] } },
  },
});

test("the package has the module that the program embeds", () => {
  assert.ok(bytes.equals(readFileSync(join(web, "../internal/webfiles/generated/mote.wasm"))));
});

test("trimming the module changes no particle", async () => {
  const engines = [await Engine.load(compiled), await Engine.load(join(web, "../bin/mote-debug.wasm"))];
  for (const file of [playFile("fountain"), playFile("rope")]) {
    const [got, wanted] = engines.map((engine): Particle[] => {
      const effect = new World(engine).load(file);
      const instance = effect.play(at(1, 2, 3), FILE_SEED);
      instance.seek(0.2);
      return effect.info().systems.flatMap((system) => instance.particles(system));
    });
    assert.notEqual(wanted?.length, 0);
    assert.deepEqual(got, wanted);
  }
});

test("a panic in Go is an error, and the module goes on", async () => {
  const engine = await Engine.load(bytes);
  const world = new World(engine);
  const instance = world.load(dots).play();
  // The package never passes such a count.
  assert.throws(() => engine.reply.check(engine.exports.instanceSet(world.id, instance.id, 99)), /a fault in Mote: .*range/);
  world.update(0.1);
  assert.ok(instance.status().particles > 0);
});

test("calls work while the memory grows, and a request that cannot fit is refused", async () => {
  const engine = await Engine.load(compiled);
  const world = new World(engine);
  const before = engine.memorySize;
  const positions = new Float32Array(3 * 2 * MB);
  positions.set([0, 0, 1, 1, 0, 1, 0, 1, 1]);
  assert.ok(world.addMesh(at(0, 0, 0), positions, [0, 1, 2]).alive);
  assert.ok(engine.memorySize > before + positions.byteLength);
  assert.throws(() => world.addMesh(at(0, 0, 0), { length: 3 * 2 ** 28 }, []), /it needs \d+ MB of memory/);
  const { low, high } = world.load(dots).play(at(10, 20, 30)).bounds();
  assert.deepEqual([...low, ...high].map(Math.round), [10, 20, 30, 10, 20, 30]);
});

test("memory stays flat while worlds come and go, and their kernels are released", async (t) => {
  const engine = await Engine.load(compiled);
  const kernels = t.mock.method(WebAssembly.Table.prototype, "set");
  // Each round leaves more than a megabyte behind.
  const positions = new Float32Array(3 * 50_000);
  positions.set([0, 0, 1, 1, 0, 1, 0, 1, 1]);
  const rounds = (count: number): number => {
    for (let round = 0; round < count; round++) {
      const world = new World(engine);
      world.load(dots).play();
      world.addMesh(at(0, 0, 0), positions, [0, 1, 2]);
      world.update(0.1);
      world.dispose();
    }
    return engine.memorySize;
  };
  const settled = rounds(15);
  const grown = rounds(45) - settled;
  assert.ok(grown <= 6 * MB, `it grew from ${settled / MB} MB by ${grown / MB}`);

  const world = new World(engine);
  for (let frame = 0; frame < 200; frame++) {
    world.addMesh(at(0, 0, 0), positions, [0, 1, 2]).remove();
    world.update(1 / 60);
  }
  assert.ok(engine.memorySize - settled <= 16 * MB, `it grew from ${settled / MB} MB to ${engine.memorySize / MB}`);
  assert.ok(kernels.mock.calls.some(({ arguments: [, routine] }) => routine === null));
});

test("steady frames make no garbage", async () => {
  const engine = await Engine.load(compiled);
  const world = new World(engine);
  const instance = world.load(dots).play();
  const place = new Float32Array(at(0, 0, 0));
  const observer = [0, 1, 0];
  const frames = 1000;
  const young = (): number => getHeapSpaceStatistics().find((space) => space.space_name === "new_space")?.space_used_size ?? NaN;
  const garbageOfFrame = (): number => {
    const before = young();
    for (let frame = 0; frame < frames; frame++) {
      place[12] = frame % 2;
      instance.move(place);
      instance.set("rate", 60 + (frame % 2));
      world.setObserver(observer);
      world.update(1 / 60);
      world.events();
    }
    return (young() - before) / frames;
  };
  garbageOfFrame();
  const size = engine.memorySize;
  // A collection in one round makes its figure negative, so the middle one counts. The smallest object takes 16 bytes.
  const [, , middle = NaN] = Array.from({ length: 5 }, garbageOfFrame).sort((a, b) => a - b);
  assert.ok(middle >= 0 && middle < 8, `a frame leaves ${middle} bytes`);
  assert.equal(engine.memorySize, size);
});
