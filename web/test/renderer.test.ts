// A plain WebGL host, with a wall over the left half of its picture and a white square of particles behind that.

import assert from "node:assert/strict";
import { test } from "node:test";
import type { DrawOptions, Renderer } from "mote";
import { serve, withPage } from "./browser.js";
import { playFile } from "./effects.js";

const file = serve("/square.moteplay", playFile({
  nodes: {
    emit: { type: "emitter.point", inputs: { velocity: [0, 0, 0] } },
    card: { type: "render.billboard", inputs: { size: 3, texture: "square" } },
    lamp: { type: "render.light", inputs: { radius: 2 } },
    main: { type: "system", inputs: { emitters: [{ link: "emit" }], renderers: [{ link: "card" }, { link: "lamp" }] } },
  },
}));

interface Host {
  gl: WebGL2RenderingContext;
  renderer: Renderer;
  /** Clears the bound framebuffer to blue, with the wall's depth. */
  clear(): void;
  draw(options?: Partial<DrawOptions>): void;
  /** A pixel of the wall, one of the square, and a corner. */
  pixels(): number[][];
}

declare const host: Host;

async function openHost([address, attributes]: readonly [string, WebGLContextAttributes]): Promise<void> {
  const mote = await import("mote");
  const engine = await mote.Engine.load();
  const world = new mote.World(engine);
  (await world.fetch(address)).play().seek(0.5);
  const gl = Object.assign(document.createElement("canvas"), { width: 32, height: 32 }).getContext("webgl2", attributes);
  const renderer = new mote.Renderer(engine, gl);
  if (!gl) return;
  const projection = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, -1, 0, 0, -0.2, 0];
  const made: Host = {
    gl,
    renderer,
    clear() {
      gl.clearColor(0, 0, 1, 1);
      gl.clearDepth(1);
      gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
      gl.enable(gl.SCISSOR_TEST);
      gl.scissor(0, 0, 16, 32);
      gl.clearDepth(0.9);
      gl.clear(gl.DEPTH_BUFFER_BIT);
      gl.disable(gl.SCISSOR_TEST);
    },
    draw: (options) => renderer.draw(world, { view: mote.at(0, 0, -3), projection, ...options }),
    pixels: () => [[12, 16], [20, 16], [30, 30]].map(([x = 0, y = 0]) => {
      const pixel = new Uint8Array(4);
      gl.readPixels(x, y, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
      return [...pixel];
    }),
  };
  Object.assign(globalThis, { host: made });
}

function inHost<T>(attributes: WebGLContextAttributes, work: () => T | Promise<T>, expected?: RegExp): Promise<T> {
  return withPage(async (page) => {
    await page.evaluate(openHost, [file, attributes] as const);
    return page.evaluate(work);
  }, expected && { expected });
}

const BLUE = [0, 0, 255, 255];
const WHITE = [255, 255, 255, 255];
const CLEAR = [0, 0, 0, 0];

test("a canvas's depth hides particles, with or without alpha and samples", async () => {
  for (const attributes of [{}, { alpha: false, antialias: false, stencil: true }]) {
    const { pixels, lamps, calls } = await inHost(attributes, () => {
      host.clear();
      host.draw();
      return { pixels: host.pixels(), lamps: host.renderer.lamps, calls: host.renderer.calls };
    });
    assert.deepEqual(pixels, [BLUE, WHITE, BLUE]);
    assert.equal(lamps[0]?.radius, 2);
    assert.ok(calls > 0);
  }
});

test("a framebuffer of the host's takes the picture, or the particles alone", async () => {
  const got = await inHost({}, () => {
    const { gl } = host;
    const framebuffer = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
    const attach = (attachment: number, format: number): WebGLTexture => {
      const texture = gl.createTexture();
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.texStorage2D(gl.TEXTURE_2D, 1, format, 32, 32);
      gl.framebufferTexture2D(gl.FRAMEBUFFER, attachment, gl.TEXTURE_2D, texture, 0);
      return texture;
    };
    attach(gl.COLOR_ATTACHMENT0, gl.SRGB8_ALPHA8);
    const depth = attach(gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT24);
    return [{}, { depth }, { depth: "none" }, { alone: true }, { only: [] }].map((options) => {
      host.clear();
      host.draw({ framebuffer, viewport: [0, 0, 32, 32], ...options });
      return host.pixels();
    });
  });
  const hidden = [BLUE, WHITE, BLUE];
  assert.deepEqual(got, [hidden, hidden, [WHITE, WHITE, BLUE], [CLEAR, WHITE, CLEAR], [BLUE, BLUE, BLUE]]);
});

test("hostile state neither spoils a draw nor is changed by it", async () => {
  const { changed, pixels } = await inHost({ stencil: true }, () => {
    const { gl } = host;
    host.clear();
    const switches = [gl.BLEND, gl.CULL_FACE, gl.DEPTH_TEST, gl.RASTERIZER_DISCARD, gl.SCISSOR_TEST, gl.STENCIL_TEST];
    for (const name of switches) gl.enable(name);
    gl.stencilFunc(gl.NEVER, 0, 1);
    gl.colorMask(false, true, false, false);
    gl.depthMask(false);
    gl.depthRange(0.2, 0.3);
    gl.frontFace(gl.CW);
    gl.cullFace(gl.FRONT);
    gl.viewport(1, 2, 3, 4);
    gl.scissor(4, 3, 2, 1);
    gl.blendFuncSeparate(gl.ZERO, gl.DST_COLOR, gl.ONE, gl.ZERO);
    gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, true);
    gl.pixelStorei(gl.UNPACK_ROW_LENGTH, 3);
    gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, gl.createBuffer());
    gl.bindBufferRange(gl.UNIFORM_BUFFER, 0, gl.createBuffer(), 256, 64);
    gl.bindVertexArray(gl.createVertexArray());
    for (let unit = 0; unit < 32; unit++) {
      gl.activeTexture(gl.TEXTURE0 + unit);
      gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
      gl.bindSampler(unit, gl.createSampler());
    }
    const pattern =
      /BINDING|MASK$|FUNC$|BOX$|_CLEAR_|^BLEND_[CESD]|PACK_|^POLYGON|FACE_MODE|^(VIEWPORT|DEPTH_RANGE|FRONT_FACE|CURRENT_PROGRAM|DITHER)$/;
    const names = Object.entries(Object.getOwnPropertyDescriptors(WebGL2RenderingContext.prototype))
      .filter(([name]) => pattern.test(name) && !/PACK_BUFFER$|BLOCK_BINDING|_COMPARE_|_ATTRIB_/.test(name));
    const snapshot = (): Map<string, unknown> => {
      const state = new Map<string, unknown>();
      const note = (name: string, value: unknown) => state.set(name, ArrayBuffer.isView(value) || Array.isArray(value)
        ? JSON.stringify(value) : value);
      for (const [name, { value }] of names) note(name, gl.getParameter(value as number));
      for (const name of [...switches, gl.ACTIVE_TEXTURE]) note(`parameter ${name}`, gl.getParameter(name));
      note("the block's start", gl.getIndexedParameter(gl.UNIFORM_BUFFER_START, 0));
      for (let unit = 0; unit < 32; unit++) {
        gl.activeTexture(gl.TEXTURE0 + unit);
        for (const name of [gl.TEXTURE_BINDING_2D, gl.TEXTURE_BINDING_2D_ARRAY, gl.SAMPLER_BINDING]) {
          note(`unit ${unit}, ${name}`, gl.getParameter(name));
        }
      }
      return state;
    };
    const before = snapshot();
    gl.enable(gl.TEXTURE_2D); // leaves an error waiting
    host.draw({ prepare: true });
    const differing = [...snapshot()].filter(([name, value]) => before.get(name) !== value).map(([name]) => name);
    return { changed: differing, pixels: host.pixels() };
  }, /INVALID_ENUM: enable/);
  assert.deepEqual(changed, []);
  assert.deepEqual(pixels, [BLUE, WHITE, BLUE]);
});

test("drawing goes on after the context is lost and restored", async () => {
  const { whileLost, pixels } = await inHost({}, async () => {
    const { gl, renderer } = host;
    const next = (event: string) => new Promise((resolve) => gl.canvas.addEventListener(event, () => setTimeout(resolve)));
    const loser = gl.getExtension("WEBGL_lose_context");
    host.draw();
    loser?.loseContext();
    host.draw();
    const calls = renderer.calls;
    await next("webglcontextlost");
    loser?.restoreContext();
    await next("webglcontextrestored");
    host.clear();
    host.draw();
    renderer.dispose();
    return { whileLost: calls, pixels: host.pixels() };
  });
  assert.equal(whileLost, 0);
  assert.deepEqual(pixels, [BLUE, WHITE, BLUE]);
});

test("a browser without WebGL 2 gets a readable error", async () => {
  const mote = await import("mote");
  const engine = await mote.Engine.load();
  assert.throws(() => new mote.Renderer(engine, null), /needs WebGL 2/);
});

test("every renderer draws on when the picture changes size, with or without float blending", async () => {
  const renderers = Object.fromEntries(
    ["billboard", "mesh", "ring", "ribbon", "tube", "metaballs", "decal", "light"].map((kind) => [kind, { type: `render.${kind}` }]),
  );
  const all = {
    ...renderers,
    glass: { type: "render.metaballs", inputs: { color: [1, 1, 1, 0.5] } },
    haze: { type: "render.billboard", inputs: { blend: "distort" } },
    shade: { type: "render.billboard", inputs: { blend: "multiply" } },
  };
  const address = serve("/all.moteplay", playFile({
    nodes: {
      ...all,
      emit: { type: "emitter.point", inputs: { rate: 10, size: 0.5 } },
      main: { type: "system", inputs: { emitters: [{ link: "emit" }], renderers: Object.keys(all).map((link) => ({ link })) } },
    },
  }));
  const calls = await withPage(async (page) => {
    const counts: number[][] = [];
    for (const blendsFloat of [true, false]) {
      if (!blendsFloat) {
        await page.evaluate(() => {
          const { prototype } = WebGL2RenderingContext;
          const get = Reflect.get(prototype, "getExtension") as (name: string) => unknown;
          Reflect.set(prototype, "getExtension", function (this: unknown, name: string) {
            return name === "EXT_float_blend" ? null : get.call(this, name);
          });
        });
      }
      await page.evaluate(openHost, [address, {}] as const);
      counts.push(await page.evaluate(() => [32, 16, 24].map((width) => {
        host.clear();
        host.draw({ viewport: [0, 0, width, 48 - width] });
        return host.renderer.calls;
      })));
    }
    return counts;
  });
  for (const count of calls.flat()) assert.ok(count > 20, `the draws took ${calls.join(" and ")} calls`);
});
