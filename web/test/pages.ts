// Exports web pages, and opens them from disk.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import { type PageOptions, withPage } from "./browser.js";
import { mote, scratch } from "./effects.js";

export const BACKGROUND = "#182030";

let files = 0;

/** Exports a page, and returns its path. */
export function exportPage(effect: string, ...flags: string[]): string {
  const path = join(scratch, `${files++}.html`);
  mote("export", effect, "-o", path, "--background", BACKGROUND, ...flags);
  return path;
}

/** Opens a page, and fails if it asks for anything else. */
export async function withExported<T>(path: string, query: string, work: (page: Page) => Promise<T>, options: PageOptions = {}) {
  const address = `${pathToFileURL(path).href}${query}`;
  const asked: string[] = [];
  const prepare = async (page: Page): Promise<void> => {
    page.setDefaultTimeout(120_000);
    page.on("request", (request) => asked.push(request.url()));
    await options.prepare?.(page);
  };
  const result = await withPage(work, { ...options, address, prepare });
  assert.equal(asked.length, 1, `it asked for ${asked.join(", ")}`);
  return result;
}

/** Waits until the page shows a picture, and has reached the time that it was asked for. */
export async function settled(page: Page): Promise<void> {
  await page.waitForSelector("[data-state=ready], [data-state=failed]");
  assert.equal(await page.textContent("#message"), "");
  await page.evaluate(() => new Promise(requestAnimationFrame));
  await page.waitForSelector("#scrub:not([aria-busy=true])", { state: "attached" });
}

/** Returns the mean difference of the page's canvas from `mote render`, as a share of a blank picture's. */
export async function offFromRender(page: Page, effect: string, seconds: number, ...flags: string[]): Promise<number> {
  const box = await page.locator("#view").boundingBox();
  assert.ok(box);
  const path = join(scratch, `${files++}.png`);
  const size = `${box.width}x${box.height}`;
  mote("render", effect, "--time", String(seconds), "--size", size, "--background", BACKGROUND, "-o", path, ...flags);
  const pictures = [await picture(page), readFileSync(path)].map((png) => [...png]);
  return page.evaluate(
    async ([pngs, background]) => {
      const decode = async (png: number[]): Promise<Uint8ClampedArray> => {
        const image = await createImageBitmap(new Blob([new Uint8Array(png)]));
        const context = new OffscreenCanvas(image.width, image.height).getContext("2d", { willReadFrequently: true });
        if (!context) throw new Error("there is no 2D context");
        context.drawImage(image, 0, 0);
        return context.getImageData(0, 0, image.width, image.height).data;
      };
      const [got = [], want = []] = await Promise.all(pngs.map(decode));
      const blank = [1, 3, 5].map((at) => Number.parseInt(background.slice(at, at + 2), 16));
      let error = 0;
      let content = 0;
      for (const [i, level] of want.entries()) {
        error += Math.abs((got[i] ?? 0) - level);
        content += Math.abs((blank[i % 4] ?? 255) - level);
      }
      return error / content;
    },
    [pictures, BACKGROUND] as const,
  );
}

/** Returns the canvas as a PNG, without the controls. */
export async function picture(page: Page): Promise<Buffer> {
  const clip = await page.locator("#view").boundingBox();
  assert.ok(clip);
  return page.screenshot({ clip, style: "header, .card { opacity: 0 } #view { outline: none }" });
}
