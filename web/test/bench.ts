// Times the package in Node, in the processor time of all threads, so that compiling and collecting garbage count.
// Its arguments are workloads or the names of examples. A draw does all its own work, on a context that does nothing.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { at, Engine, Renderer, World } from "mote";
import { playFile, web } from "./effects.js";

const SECONDS = 1 / 60;
const [WIDTH, HEIGHT] = [1280, 720];

/** A camera that looks down -z at a point, from a distance, with a field of view of 90 degrees from bottom to top. */
type Camera = [x: number, y: number, distance: number];

interface Workload {
  effect: string | object;
  instances: number;
  camera: Camera;
  warmUp: number;
  frames: number;
}

function fountains(instances: number, rate: number, camera: Camera, blend = "alpha"): Workload {
  const link = (id: string): object => ({ link: id });
  const nodes = {
    jet: { type: "emitter.point", inputs: { rate, lifetime: 2, velocity: [0, 8, 0], spread: 20 } },
    fall: { type: "force.gravity" },
    drag: { type: "force.drag", inputs: { coefficient: 0.5 } },
    drop: { type: "render.billboard", inputs: { size: 0.1, blend } },
    drops: {
      type: "system",
      inputs: { emitters: [link("jet")], behaviors: [link("fall"), link("drag")], renderers: [link("drop")] },
    },
  };
  return { effect: { nodes }, instances, camera, warmUp: 240, frames: 120 };
}

// Every particle of these is in view.
const WORKLOADS: Record<string, Workload> = {
  fountain: fountains(1, 50000, [0, 0, 15]),
  additive: fountains(1, 50000, [0, 0, 15], "add"),
  many: fountains(500, 25, [250, 0, 170]),
};
const SLOW_EXAMPLES = ["liquid", "murmuration", "flag", "drape", "hair"];

function idleContext(): WebGL2RenderingContext {
  const [FRAMEBUFFER_COMPLETE, MAX_VIEWPORT_DIMS] = [0x8cd5, 0x0d3a];
  const nothing = (): void => {};
  const answers: Record<string, unknown> = {
    canvas: new EventTarget(),
    drawingBufferWidth: WIDTH,
    drawingBufferHeight: HEIGHT,
    NO_ERROR: 0,
    getError: () => 0,
    checkFramebufferStatus: () => FRAMEBUFFER_COMPLETE,
    getExtension: (name: string) => (name === "EXT_clip_control" ? null : {}),
    // The module asks for limits, by number. The script saves state by the context's constants, which here are their names.
    getParameter(name: number | string) {
      if (typeof name === "string") return [0, 0, 0, 0];
      return name === MAX_VIEWPORT_DIMS ? new Int32Array([4096, 4096]) : 4096;
    },
    getInternalformatParameter: () => new Int32Array([4]),
    getFramebufferAttachmentParameter: () => 8,
    getShaderParameter: () => true,
    getProgramParameter: () => true,
    getUniformLocation: () => ({}),
  };
  const answer = (name: string): unknown => (/^[A-Z]/.test(name) ? name : name.startsWith("create") ? () => ({}) : nothing);
  const context = new Proxy(answers, { get: (known, name: string) => (known[name] ??= answer(name)) });
  return context as unknown as WebGL2RenderingContext;
}

function nanoseconds(): number {
  const { user, system } = process.cpuUsage();
  return 1e3 * (user + system);
}

const median = (numbers: number[]): number => numbers.toSorted((a, b) => a - b)[numbers.length >> 1] ?? NaN;

function measure(engine: Engine, name: string, { effect, instances, camera, warmUp, frames }: Workload): void {
  const ROUNDS = 5;
  const world = new World(engine);
  const renderer = new Renderer(engine, idleContext());
  const loaded = world.load(playFile(effect));
  for (let i = 0; i < instances; i++) loaded.play(at(i, 0, 0)).loop();
  const options = {
    view: at(-camera[0], -camera[1], -camera[2]),
    projection: [HEIGHT / WIDTH, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, -1, 0, 0, -0.2, 0],
    depth: "none",
    restoreState: false,
  } as const;
  const round = (count: number): { update: number; draw: number; particles: number } => {
    const sums = { update: 0, draw: 0, particles: 0 };
    for (let i = 0; i < count; i++) {
      const start = nanoseconds();
      world.update(SECONDS);
      const updated = nanoseconds();
      renderer.draw(world, options);
      sums.draw += nanoseconds() - updated;
      sums.update += updated - start;
      sums.particles += world.statistics().particles;
    }
    return sums;
  };
  round(warmUp);
  const rounds = Array.from({ length: ROUNDS }, () => round(frames));
  const live = median(rounds.map((r) => r.particles)) / frames;
  const update = median(rounds.map((r) => r.update / r.particles));
  const draw = median(rounds.map((r) => r.draw / r.particles));
  console.log(
    `${name}: ${live.toFixed(0)} live; ns for each particle and frame: update ${update.toFixed(1)}, draw ${draw.toFixed(1)}; ` +
      `${(((update + draw) * live) / 1e6).toFixed(2)} ms a frame`,
  );
  renderer.dispose();
  world.dispose();
}

// A draw asks whether its options hold one of these, which Node lacks.
Object.assign(globalThis, { WebGLTexture: class {} });

const engine = await Engine.load(readFileSync(join(web, "dist/mote.wasm")));
const asked = process.argv.slice(2);
for (const name of asked.length > 0 ? asked : [...Object.keys(WORKLOADS), ...SLOW_EXAMPLES]) {
  measure(engine, name, WORKLOADS[name] ?? { effect: name, instances: 1, camera: [0, 1, 20], warmUp: 120, frames: 24 });
}
