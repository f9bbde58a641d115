// Works the controls of an exported page, and gives it bad input.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import type { Page } from "playwright-core";
import type { PageOptions } from "./browser.js";
import { scratch, source } from "./effects.js";
import { exportPage, offFromRender, picture, settled, withExported } from "./pages.js";

const TITLE = `</title></script><!-- <img src=x> {{module}} & "`;
const ODD_NAME = "</script><!--<b>";

const parameter = (name: string): object => ({ type: "value.parameter", inputs: { name } });

// It dies out before its duration, so each round needs a new instance.
const effect = source({
  duration: 1.5,
  parameters: {
    size: { value: 0.5, min: 0.1, max: 2 },
    place: { value: [0, 1, 0] },
    tint: { value: [1, 0.5, 0, 1] },
    falls: { value: false },
    most: { value: 100 },
    [ODD_NAME]: { value: 1 },
  },
  nodes: {
    ...Object.fromEntries(["size", "place", "tint", "most"].map((name) => [name, parameter(name)])),
    jet: {
      type: "emitter.point",
      inputs: { rate: 30, stop: 0.4, lifetime: 0.8, speed: 3, spread: 60, size: { link: "size" }, position: { link: "place" } },
    },
    pull: { type: "value.formula", inputs: { formula: "vec(0, -10 * falls, 0)" } },
    gravity: { type: "force.gravity", inputs: { acceleration: { link: "pull" } } },
    dot: { type: "render.billboard", inputs: { texture: "square", color: { link: "tint" } } },
    all: {
      type: "system",
      inputs: {
        limit: { link: "most" },
        emitters: [{ link: "jet" }],
        behaviors: [{ link: "gravity" }],
        renderers: [{ link: "dot" }],
      },
    },
  },
});
const path = exportPage(effect, "--title", TITLE);

/** Opens the page paused, at half a second. */
function paused(work: (page: Page) => Promise<void>, options: PageOptions = {}): Promise<void> {
  const whenSettled = async (page: Page): Promise<void> => {
    await settled(page);
    await work(page);
  };
  return withExported(path, "", whenSettled, { reducedMotion: "reduce", ...options });
}

async function assertShows(page: Page, seconds: number, ...flags: string[]): Promise<void> {
  await settled(page);
  const off = await offFromRender(page, effect, seconds, ...flags);
  assert.ok(off < 0.08, `the page is off by ${off} from the render at ${seconds} s ${flags.join(" ")}`);
}

async function assertChanges(page: Page, what: string, act: () => Promise<unknown>): Promise<void> {
  const before = await picture(page);
  await act();
  await settled(page);
  assert.ok(!before.equals(await picture(page)), `${what} changes nothing`);
}

test("it plays, loops, pauses and scrubs", () =>
  paused(async (page) => {
    await page.getByRole("slider", { name: "Time" }).fill("1.45");
    await page.getByRole("button", { name: "Play" }).click();
    await page.locator("#now", { hasText: /^0\./ }).waitFor();
    await page.locator("#view").press("Space");
    await page.getByRole("button", { name: "Play" }).waitFor();
    await page.getByRole("slider", { name: "Time" }).fill("0.9");
    await assertShows(page, 0.9);
    await page.getByRole("slider", { name: "Time" }).fill("0.3");
    await assertShows(page, 0.3);
    await assertChanges(page, "a step of one frame", () => page.keyboard.press("ArrowRight"));
  }));

test("the mouse and the keys move the camera, and reset it", () =>
  paused(async (page) => {
    await assertChanges(page, "a drag", async () => {
      await page.mouse.move(100, 100);
      await page.mouse.down();
      await page.mouse.move(150, 120);
      await page.mouse.up();
    });
    await assertChanges(page, "the wheel", async () => {
      await page.keyboard.press("r");
      await page.mouse.wheel(0, -200);
      await page.locator("#reset-view:enabled").waitFor();
    });
    await assertChanges(page, "an arrow", () => page.keyboard.press("ArrowLeft"));
    await page.getByRole("button", { name: "Reset the view" }).click();
    await assertShows(page, 0.5);
  }));

test("parameters of every kind change the effect as --set does, and names stay text", () =>
  paused(async (page) => {
    const toggle = page.getByRole("button", { name: "Parameters", exact: true });
    assert.equal(await page.title(), TITLE);
    assert.equal(await page.textContent("h1"), TITLE);
    await toggle.press("Enter");
    const names = await page.locator("#parameters > .row > .name").allTextContents();
    assert.deepEqual(names, [ODD_NAME, "Falls", "Place", "Size", "Tint"]);
    await page.getByRole("slider", { name: "Size" }).fill("1");
    await page.getByRole("slider", { name: "Place X" }).fill("1.5");
    await page.getByRole("switch", { name: "Falls" }).press("Space");
    await page.getByLabel("Tint", { exact: true }).fill("#00ff00");
    await toggle.press("Enter");
    const values = ["size=1", "place=1.5,1,0", "falls=true", "tint=0,1,0,1"];
    await assertShows(page, 0.5, ...values.flatMap((value) => ["--set", value]));
    await toggle.press("Enter");
    await page.getByRole("button", { name: "Reset the parameters" }).click();
    await toggle.press("Enter");
    await assertShows(page, 0.5);
  }));

test("a phone has room for everything both ways up, and fingers orbit and pinch", () =>
  paused(
    async (page) => {
      const session = await page.context().newCDPSession(page);
      const swipe = async (...moments: number[][]): Promise<void> => {
        for (const [i, places] of [...moments, []].entries()) {
          const type = i === 0 ? "touchStart" : places.length > 0 ? "touchMove" : "touchEnd";
          await session.send("Input.dispatchTouchEvent", { type, touchPoints: places.map((x, id) => ({ x, y: 150, id })) });
        }
      };
      await page.getByRole("button", { name: "Parameters", exact: true }).tap();
      await assertChanges(page, "a swipe", () => swipe([100], [180]));
      await assertChanges(page, "a pinch", () => swipe([140, 180], [100, 220]));
      for (const viewport of [{ width: 320, height: 568 }, { width: 568, height: 320 }]) {
        await page.setViewportSize(viewport);
        const [view, panel, bar] = await Promise.all(["#view", "#panel", "#bar"].map((id) => page.locator(id).boundingBox()));
        assert.ok(view && panel && bar);
        for (const { x, y, width, height } of [view, panel, bar]) {
          assert.ok(x >= 0 && y >= 0 && x + width <= viewport.width && y + height <= viewport.height, "a part is off the screen");
        }
        assert.ok(panel.x >= view.width || panel.y >= view.height, "the panel hides the effect");
      }
    },
    { viewport: { width: 320, height: 568 }, isMobile: true, hasTouch: true },
  ));

test("slow frames lower the resolution, and a pause restores it", () =>
  withExported(
    path,
    "",
    async (page) => {
      await page.waitForSelector('[data-state=ready] #view[width]:not([width="320"])');
      await page.keyboard.press("Space");
      await page.waitForSelector('#view[width="320"]');
    },
    {
      // Each frame is said to come a second after the last.
      prepare: (page) =>
        page.addInitScript(() => {
          const request = requestAnimationFrame.bind(window);
          let frames = 0;
          window.requestAnimationFrame = (callback) => request(() => callback(1000 * ++frames));
        }),
    },
  ));

test("a lost context says so, and recovers", () =>
  paused(async (page) => {
    const loser = await page.evaluateHandle(() =>
      document.querySelector("canvas")?.getContext("webgl2")?.getExtension("WEBGL_lose_context"),
    );
    await loser.evaluate((it) => it?.loseContext());
    await page.getByText("taken the graphics away").waitFor();
    await loser.evaluate((it) => it?.restoreContext());
    await assertShows(page, 0.5);
  }));

function says(message: RegExp, file: string, query = "", options: PageOptions = {}): Promise<void> {
  return withExported(file, query, (page) => page.locator("#notice p", { hasText: message }).waitFor(), options);
}

test("a damaged page says so", async () => {
  const html = readFileSync(path, "utf8");
  const after = (text: string, letters: number): number => html.indexOf(text) + text.length + letters;
  const inEffect = after('id="effect">', 100);
  const part = (id: string): string => new RegExp(`id="${id}">([^<]*)`).exec(html)?.[1] ?? "";
  const damaged: [string, RegExp][] = [
    [html.slice(0, after("<script>", 100)), /has not started/],
    [html.slice(0, html.length / 2), /cut short or damaged\. Ask/],
    [html.slice(0, inEffect) + (html[inEffect] === "A" ? "B" : "A") + html.slice(inEffect + 1), /cut short or damaged\. Ask/],
    [html.replace(part("effect"), part("about")), /Cannot load the effect: not a \.moteplay file/],
  ];
  for (const [i, [text, message]] of damaged.entries()) {
    const file = join(scratch, `damaged${i}.html`);
    writeFileSync(file, text);
    await says(message, file);
  }
});

test("a bad query says what is expected", async () => {
  await says(/time in the address cannot be "<b>"/, path, "?time=%3Cb%3E&size=32x32");
  await says(/size in the address cannot be "0x5"/, path, "?time=1&size=0x5");
});

test("a browser that lacks something is told what", async () => {
  const without = (remove: () => unknown): PageOptions => ({ prepare: (page) => page.addInitScript(remove) });
  await says(/needs WebAssembly/, path, "", without(() => Reflect.deleteProperty(window, "WebAssembly")));
  await says(/needs WebGL 2/, path, "", without(() => (HTMLCanvasElement.prototype.getContext = () => null)));
  const readNotice = async (page: Page): Promise<void> => assert.match(await page.innerText("#notice"), /needs JavaScript/);
  await withExported(path, "", readNotice, { javaScriptEnabled: false });
});
