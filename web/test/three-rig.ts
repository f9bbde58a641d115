// A small three.js scene for tests: a blue sky, and a red wall over the left half of the view, a metre before the origin.

import type { Effect } from "mote";
import type * as Mote from "mote/three";
import type * as Three from "three";
import { type PageOptions, serve, withPage } from "./browser.js";
import { playFile } from "./effects.js";

export interface Rig {
  three: typeof Three;
  mote: typeof Mote;
  renderer: Three.WebGLRenderer;
  scene: Three.Scene;
  camera: Three.PerspectiveCamera;
  wall: Three.Mesh<Three.PlaneGeometry, Three.Material>;
  stage: Mote.EffectStage;
  effect: Effect;
  /** How many objects have been made in the context, and not deleted. */
  glObjects(): number;
  /** Adds an object of the effect to the scene, and plays a tenth of a second. */
  add(options?: Mote.EffectOptions): Mote.EffectObject;
  /** The canvas's pixels, from the bottom. */
  picture(): number[];
  /** The colours of the canvas left of its middle, right of that, and in a corner. */
  colors(): string;
}

export interface RigOptions extends PageOptions {
  renderer?: Omit<Three.WebGLRendererParameters, "canvas" | "context">;
  lights?: number;
  size?: number;
}

async function openRig([address, parameters, lights, size]: readonly [string, object, number, number]): Promise<void> {
  const [three, mote, { Engine }] = await Promise.all([import("three"), import("mote/three"), import("mote")]);
  const renderer = new three.WebGLRenderer(parameters);
  renderer.setSize(size, size);
  const gl = renderer.getContext();
  const made = new Set<unknown>();
  const kinds = ["Buffer", "Framebuffer", "Program", "Query", "Renderbuffer", "Sampler", "Shader", "Texture", "VertexArray"];
  for (const kind of kinds) {
    const wrap = (name: string, note: (given: unknown, result: unknown) => void): void => {
      const call = Reflect.get(gl, name) as (given: unknown) => unknown;
      Reflect.set(gl, name, (given: unknown) => {
        const result = call.call(gl, given);
        note(given, result);
        return result;
      });
    };
    wrap(`create${kind}`, (_, result) => made.add(result));
    wrap(`delete${kind}`, (given) => made.delete(given));
  }
  const scene = new three.Scene();
  scene.background = new three.Color("blue");
  const camera = new three.PerspectiveCamera(90, 1, 0.1, 100);
  camera.position.z = 3;
  const wall = new three.Mesh(new three.PlaneGeometry(8, 8), new three.MeshBasicMaterial({ color: "red" }));
  wall.position.set(-4, 0, 1);
  const stage = new mote.EffectStage(await Engine.load(), { lights });
  scene.add(wall, stage);
  const effect = await stage.load(address);
  const picture = (): number[] => {
    const pixels = new Uint8Array(4 * size * size);
    gl.readPixels(0, 0, size, size, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    return [...pixels];
  };
  const names: Record<string, string> = { "255,0,0": "red", "0,0,255": "blue", "255,255,255": "white" };
  const rig: Rig = {
    three, mote, renderer, scene, camera, wall, stage, effect, picture,
    glObjects: () => made.size,
    add(options) {
      const object = new mote.EffectObject(effect, options);
      scene.add(object);
      stage.update(0.1);
      return object;
    },
    colors() {
      const pixels = picture();
      const levels = [[12, 16], [20, 16], [30, 30]].map(([x = 0, y = 0]) => pixels.slice(4 * (y * size + x)).slice(0, 3).join());
      return levels.map((color) => names[color] ?? color).join(" ");
    },
  };
  Object.assign(globalThis, { rig });
}

let files = 0;

/** Exports an effect, and returns a function that runs some work in a fresh page whose global `rig` has loaded it. */
export function rigFor(effect: string | object): <T>(work: () => T | Promise<T>, options?: RigOptions) => Promise<T> {
  const address = serve(`/rig${files++}.moteplay`, playFile(effect));
  return (work, { renderer = {}, lights = 0, size = 32, ...options } = {}) => withPage(async (page) => {
    await page.evaluate(openRig, [address, renderer, lights, size] as const);
    return page.evaluate(work);
  }, options);
}
