// Holds exported pages to `mote render`. With EXAMPLES=all it takes every example, which is slow.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { test, type TestContext } from "node:test";
import { mote, scratch, source, web } from "./effects.js";
import { exportPage, offFromRender, settled, withExported } from "./pages.js";

const SOME: Record<string, string> = {
  campfire: "billboards, meshes, tubes, metaballs and haze",
  laser: "rings, ribbons, decals and lights",
  flag: "faces",
  magic_circle: "materials, and a floor that reaches behind the camera",
};

/** These are over, or between their rounds, at the usual time. */
const BRIEF = ["hit_impact", "pixel_explosion", "slash"];

const examples =
  process.env["EXAMPLES"] === "all"
    ? readdirSync(join(web, "../assets/examples")).flatMap((file) => /^(.*)\.mote$/.exec(file)?.[1] ?? [])
    : Object.keys(SOME);

async function matches(t: TestContext, effect: string, seconds: number, most = 0.03): Promise<void> {
  const off = await withExported(exportPage(effect), `?time=${seconds}&size=160x120`, async (page) => {
    await settled(page);
    assert.deepEqual(await page.locator("#view").boundingBox(), { x: 0, y: 0, width: 160, height: 120 });
    return offFromRender(page, effect, seconds);
  });
  t.diagnostic(`it is off by ${(100 * off).toFixed(1)}%`);
  assert.ok(off < most, `it is off by ${off} of what a blank picture would be`);
}

for (const name of examples) {
  test(`a page of ${name} has the render's ${SOME[name] ?? "picture"}`, (t) => matches(t, name, BRIEF.includes(name) ? 0.2 : 1.5));
}

test("a page has the keyed camera and observer, the backplate, and reference meshes that particles hit", async (t) => {
  mote("render", "fountain", "--time", "1", "--size", "32x24", "--background", "#182030", "-o", join(scratch, "plate.png"));
  const effect = source({
    parameters: {
      observer: { keys: [[0, [-2, 2, 0]], [2, [2, 2, 0]]] },
      slide: { keys: [[0, [-1, 0, 0]], [2, [1, 0, 0]]] },
    },
    camera: { position: { keys: [[0, [0, 2, 12]], [2, [3, 2, 5]]], interpolation: "smooth" }, target: [0, 1, 0] },
    nodes: {
      picture: { type: "scene.picture", inputs: { backplate: "plate.png", backplate_export: "visible" } },
      slide: { type: "value.parameter", inputs: { name: "slide" } },
      seen: { type: "scene.reference", inputs: { export: "visible", position: { link: "slide" } } },
      hidden: { type: "scene.reference", inputs: { position: [-2, -1.5, 0], size: 4 } },
      where: { type: "value.parameter", inputs: { name: "observer" } },
      jet: { type: "emitter.point", inputs: { position: { link: "where" }, rate: 40, lifetime: 3, size: 0.4 } },
      gravity: { type: "force.gravity" },
      world: { type: "shape.world" },
      hit: { type: "event.collision", inputs: { shape: { link: "world" } } },
      dot: { type: "render.billboard", inputs: { texture: "square" } },
      all: {
        type: "system",
        inputs: { emitters: [{ link: "jet" }], behaviors: [{ link: "gravity" }, { link: "hit" }], renderers: [{ link: "dot" }] },
      },
    },
  });
  // The backplate is most of this picture, so a stray particle counts for little.
  await matches(t, effect, 1.5, 0.01);
});
