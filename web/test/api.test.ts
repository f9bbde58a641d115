import assert from "node:assert/strict";
import { test } from "node:test";
import { at, type Effect, Engine, FILE_SEED, type Instance, type Particle, type Settings, World } from "mote";
import { playFile } from "./effects.js";

const engine = await Engine.load();

/** Each trigger fires one shot, which notifies the game and dies when it hits a collider. */
const gun = playFile({
  parameters: { "höhe 力": { value: 1, min: 0, max: 5 }, power: { value: 10 } },
  nodes: {
    power: { type: "value.parameter", inputs: { name: "power" } },
    height: { type: "value.parameter", inputs: { name: "höhe 力" } },
    gun: { type: "emitter.pushed", inputs: { rate: 0, speed: { link: "power" }, lifetime: 5 } },
    world: { type: "shape.world" },
    tell: { type: "action.notify", inputs: { name: "hit", value: { link: "height" } } },
    end: { type: "action.kill" },
    hit: { type: "event.collision", inputs: { shape: { link: "world" }, actions: [{ link: "tell" }, { link: "end" }] } },
    shots: { type: "system", inputs: { emitters: [{ link: "gun" }], behaviors: [{ link: "hit" }] } },
  },
});

function dots(inputs: object, more: object = {}): Uint8Array {
  const dot = { type: "render.billboard" };
  const system = { type: "system", inputs: { emitters: [{ link: "jet" }], renderers: [{ link: "dot" }] } };
  return playFile({ nodes: { jet: { type: "emitter.point", inputs }, dot, dots: system, ...more } });
}

/** A dot is left behind 600 times a second, for half a second. */
const trail = dots({ rate: 600, lifetime: 0.5, velocity: [0, 0, 0] });

function start(file: Uint8Array, settings?: Settings): { world: World; effect: Effect; instance: Instance } {
  const world = new World(engine, settings);
  const effect = world.load(file);
  return { world, effect, instance: effect.play(undefined, FILE_SEED) };
}

function run(world: World, seconds: number): void {
  for (let frame = 0; frame < Math.round(60 * seconds); frame++) world.update(1 / 60);
}

function near(got: ArrayLike<number> | undefined, wanted: number[], within = 1e-3): void {
  const close = wanted.every((x, i) => Math.abs((got?.[i] ?? NaN) - x) <= within);
  assert.ok(close, `${JSON.stringify(got)} is not near ${JSON.stringify(wanted)}`);
}

const between = ({ position: [x] }: Particle): boolean => x > 0.01 && x < 0.99;

test("an effect describes itself", () => {
  const { parameters, systems, triggers, events, bones, stepsPerSecond } = start(gun).effect.info();
  assert.deepEqual([systems, triggers, events, bones, stepsPerSecond], [["shots"], ["gun"], ["hit"], [], 60]);
  assert.deepEqual(parameters[0], { name: "höhe 力", default: [1], min: 0, max: 5, structure: "" });
  assert.deepEqual([parameters[1]?.name, parameters[1]?.default.length, parameters[2]?.max], ["observer", 3, Infinity]);
});

test("a shot hits each kind of collider, and the event names the game's own object", () => {
  const square = [-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0];
  const walls = [
    (world: World) => world.addPlane(at(0, 0, 2), [0, 0, 1]),
    (world: World) => world.addSphere(at(0, 0, 3), 1),
    (world: World) => world.addBox(at(0, 0, 3), [2, 2, 2]),
    (world: World) => world.addMesh(at(0, 0, 2), square, new Uint16Array([0, 1, 2, 0, 2, 3])),
  ];
  for (const add of walls) {
    const { world, instance } = start(gun);
    add(world);
    instance.set("höhe 力", 9);
    instance.set("power", [20]);
    instance.trigger("gun", [0.001, 0.002, 0], [0, 0, 1]);
    run(world, 0.25);
    const [event, ...others] = world.events();
    assert.deepEqual([event?.kind, event?.name, event?.value[0], others], ["notified", "hit", 5, []]);
    assert.equal(event?.instance, instance);
    near([event.time], [0.1], 0.01);
    near(event.position, [0, 0, 2], 0.1);
    assert.deepEqual(world.events(), []);
  }
});

test("a collider moves, bends, is ignored and is removed", () => {
  const { world, instance } = start(gun);
  const triangle = (z: number): number[] => [-9, -9, z, 9, -9, z, 0, 9, z];
  const wall = world.addMesh(at(0, 0, 0), triangle(1), [0, 1, 2]);
  const shoot = (): number | undefined => {
    world.update(1 / 60);
    instance.trigger("gun", [0, 0, 0], [0, 0, 1]);
    run(world, 0.75);
    return world.events().map(({ position }) => Math.round(position[2]))[0];
  };
  const depths = [
    () => wall.move(at(0, 0, 1)),
    () => wall.teleport(at(0, 0, 2)),
    () => wall.moveVertices(triangle(2)),
    () => wall.teleportVertices(new Float32Array(triangle(3))),
    () => wall.setLayers(1 << 31),
    () => instance.ignore(1 << 31),
  ].map((change) => {
    change();
    return shoot();
  });
  assert.deepEqual(depths, [2, 3, 4, 5, 5, undefined]);
  assert.ok(wall.alive);
  wall.remove();
  assert.ok(!wall.alive);
  assert.throws(() => wall.move(at(0, 0, 0)), /has been removed/);
});

test("a move leaves a trail, and a teleport does not", () => {
  for (const [call, trailed] of [["move", true], ["teleport", false]] as const) {
    const { world, instance } = start(trail);
    world.update(1 / 60);
    instance[call](new Float64Array(at(1, 0, 0)));
    world.update(1 / 60);
    assert.equal(instance.particles("dots").some(between), trailed);
    const { low, high } = instance.bounds();
    assert.ok(low[0] < 0 && high[0] > 1);
  }
});

test("time pauses, speeds up and seeks", () => {
  const { world, instance } = start(trail);
  instance.setSpeed(2);
  run(world, 0.1);
  instance.pause();
  run(world, 0.1);
  near([instance.status().time], [0.2]);
  instance.pause(false);
  instance.seek(0.1);
  world.update(1 / 60);
  near([instance.status().time], [0.1 + 2 / 60]);
  assert.equal(instance.status().particles, instance.particles("dots").length);
});

test("an instance ends when it is stopped or killed or has played out, unless it loops", () => {
  const { world, effect, instance: stopped } = start(trail);
  const puff = world.load(dots({ rate: 0, burst: 5, lifetime: 0.1 }));
  const [killed, once, looping] = [effect.play(), puff.play(), puff.play()];
  looping.loop();
  looping.hide();
  looping.setTint([1, 0, 0, 1]);
  run(world, 0.1);
  stopped.stop();
  killed.kill();
  assert.deepEqual([stopped.alive, killed.alive], [true, false]);
  run(world, 1);
  assert.deepEqual([stopped.alive, once.alive, looping.alive], [false, false, true]);
  assert.throws(() => once.move(at(0, 0, 0)), /the instance has ended/);
});

test("a seed repeats, with all its 64 bits", () => {
  const { world, effect } = start(dots({ rate: 0, burst: 3, velocity: [0, 1, 0], spread: 90 }));
  const instances = [7, 7n, 7n + 2n ** 60n, undefined, undefined].map((seed) => effect.play(undefined, seed));
  world.update(1 / 60);
  const seen = instances.map((instance) => String(instance.particles("dots").map((particle) => particle.velocity)));
  assert.equal(seen[0], seen[1]);
  assert.equal(new Set(seen).size, 4);
});

test("an emitter follows a bone", () => {
  const hand = { type: "value.bone", inputs: { bone: "left_hand", posed_by_game: true } };
  const { world, instance } = start(dots({ rate: 0, burst: 1, velocity: [0, 0, 0], position: { link: "hand" } }, { hand }));
  instance.setBone("left_hand", at(1, 2, 3));
  world.update(0.1);
  near(instance.particles("dots")[0]?.position, [1, 2, 3]);
});

test("settings convert axes and units, and a budget puts what is far to sleep", () => {
  const { world, effect, instance } = start(dots({ velocity: [0, 1, 0] }), { axes: "right-handed-z-up", unitsPerMeter: 100 });
  const far = effect.play(at(5000, 0, 0));
  world.setObserver([0, 0, 0]);
  world.setBudget({ sleepDistance: 1000 });
  world.setBudget({ particles: 500 });
  run(world, 0.25);
  assert.deepEqual(world.budget(), { quality: 1, particles: 500, sleepDistance: 1000, sleepUnseen: 0 });
  near(instance.particles("dots")[0]?.velocity, [0, 0, 100]);
  assert.ok(far.status().asleep);
  const particles = instance.status().particles + far.status().particles;
  assert.deepEqual(world.statistics(), { effects: 1, instances: 2, asleep: 1, particles });
});

test("a reload keeps instances, an unload ends them, and a disposed world refuses calls", () => {
  const { world, effect, instance } = start(trail);
  assert.throws(() => effect.reload(gun.subarray(0, 50)), /cut short/);
  effect.reload(gun.buffer);
  assert.deepEqual(instance.particles("shots"), []);
  effect.unload();
  assert.ok(!instance.alive);
  assert.throws(() => effect.play(), /not loaded/);
  world.dispose();
  world.dispose();
  assert.ok(!instance.alive);
  assert.throws(() => world.update(0), /the world is closed/);
});

test("bad input gives a readable error, and changes nothing", async () => {
  const { world, effect, instance } = start(gun);
  const cases: [() => unknown, RegExp][] = [
    [() => world.load(new Uint8Array()), /not a .moteplay file: it is empty/],
    [() => world.load(new TextEncoder().encode("<!doctype html>")), /not a .moteplay file/],
    [() => world.load(gun.with(40, (gun[40] ?? 0) ^ 1)), /corrupt/],
    [() => world.load("gun.moteplay" as never), /ArrayBuffer or a typed array/],
    [() => world.update(NaN), /finite number of seconds/],
    [() => world.setBudget({ particles: 2 ** 32 }), /whole number/],
    [() => world.addMesh(at(0, 0, 0), [0, 0], []), /three numbers each/],
    [() => world.addMesh(at(0, 0, 0), [0, 0, 0], [0, 0, 1]), /only 1 positions/],
    [() => new World(engine, { axes: "up" as never }), /no axes "up"/],
    [() => new World(engine, { unitsPerMeter: -1 }), /units to a metre/],
    [() => effect.play(at(0, 0, 0), 0.5), /seed must be a whole number/],
    [() => instance.move([1, 2, 3]), /array of 16 numbers, not 3/],
    [() => instance.move(at(NaN, 0, 0)), /NaN/],
    [() => instance.set("größe", 1), /no parameter "größe"; it has höhe 力, observer, power/],
    [() => instance.set("power", []), /array of 1 to 4 numbers, not 0/],
    [() => instance.trigger("gun", [0, 0, 0], { x: 0, y: 0, z: 1 } as never), /the direction must be an array of 3 numbers/],
    [() => instance.setTint([1, 1, 1, Infinity]), /the tint/],
    [() => instance.particles(""), /no system ""; it has shots/],
  ];
  for (const [call, message] of cases) assert.throws(call, message);
  await assert.rejects(world.fetch("none.moteplay"), /cannot read none.moteplay: ENOENT/);
  await assert.rejects(world.fetch(import.meta.url), /cannot load file:.*: not a .moteplay file/);
  await assert.rejects(Engine.load(gun), /cannot start Mote's module/);
  assert.deepEqual(world.statistics(), { effects: 1, instances: 1, asleep: 0, particles: 0 });
});
