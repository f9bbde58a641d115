// Holds the package to the particles of the native runtime, to the bit.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { at, Engine, FILE_SEED, type Instance, World } from "mote";
import { scratch, web } from "./effects.js";

/** What test/replay prints. */
interface Report {
  stages: { updates: number; seconds: number; second: number[] | null }[];
  secondSeed: number;
  digests: Record<string, string[]>;
}

const native = JSON.parse(
  execFileSync("go", ["-C", join(web, ".."), "run", "./test/replay", scratch], { encoding: "utf8" }),
) as Report;
const module = await WebAssembly.compile(readFileSync(join(web, "dist/mote.wasm")));

function digest(instances: Instance[], systems: string[]): string {
  const numbers: number[] = [];
  for (const instance of instances.filter((each) => each.alive)) {
    const { low, high } = instance.bounds();
    numbers.push(...low, ...high);
    for (const p of systems.flatMap((system) => instance.particles(system))) {
      numbers.push(Number(p.id >> 32n), Number(p.id & 0xffffffffn), p.age, p.lifetime, ...p.position, ...p.velocity);
    }
  }
  return `${numbers.length} numbers, ${createHash("sha256").update(new Float64Array(numbers)).digest("hex")}`;
}

function replay(engine: Engine, example: string): string[] {
  const world = new World(engine);
  const effect = world.load(readFileSync(join(scratch, `${example}.moteplay`)));
  const instances = [effect.play(at(0, 0, 0), FILE_SEED)];
  const digests = native.stages.map(({ updates, seconds, second }) => {
    if (second && !instances[1]) instances.push(effect.play(second, native.secondSeed));
    else if (second && instances[1]?.alive) instances[1].move(second);
    for (let i = 0; i < updates; i++) world.update(seconds);
    return digest(instances, effect.info().systems);
  });
  world.dispose();
  return digests;
}

test("every example plays as it does natively, in vector code that is freed again", async (t) => {
  const warn = t.mock.method(console, "warn");
  const set = t.mock.method(WebAssembly.Table.prototype, "set");
  const engine = await Engine.load(module);
  const examples = Object.keys(native.digests);
  assert.ok(examples.includes("fountain"));
  assert.deepEqual(Object.fromEntries(examples.map((example) => [example, replay(engine, example)])), native.digests);
  assert.equal(warn.mock.callCount(), 0);
  const freed = set.mock.calls.filter((call) => call.arguments[1] === null).length;
  const compiled = set.mock.callCount() - freed;
  assert.ok(freed > compiled / 2, `${freed} of ${compiled} loops were freed`);
});

for (const [when, allowed] of [
  ["from the start", false],
  ["after the start", true],
] as const) {
  test(`plain loops give the same bits when the browser refuses vector code ${when}`, async (t) => {
    const warn = t.mock.method(console, "warn", () => {});
    let allows: boolean = allowed;
    // Each routine is put in the table last, so a failure there stands for any before it.
    const table = WebAssembly.Table.prototype;
    const set = Object.getOwnPropertyDescriptor(table, "set")?.value as typeof table.set;
    t.mock.method(table, "set", function (this: WebAssembly.Table, index: number, value: unknown) {
      if (!allows && value) throw new WebAssembly.CompileError("no SIMD");
      set.call(this, index, value);
    });
    const engine = await Engine.load(module);
    allows = false;
    assert.deepEqual(replay(engine, "fountain"), native.digests["fountain"]);
    assert.equal(warn.mock.callCount(), 1);
  });
}
