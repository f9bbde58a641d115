// Headless Chromium and a server on localhost, shared by the tests of one file.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { delimiter, extname, join } from "node:path";
import { after } from "node:test";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import { web } from "./effects.js";

const FLAGS = [
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
  "--hide-scrollbars",
];

const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".mjs": "text/javascript",
  ".wasm": "application/wasm",
};

const IMPORTS = {
  mote: "/dist/index.js",
  "mote/three": "/dist/three.js",
  "mote/pixi": "/dist/pixi.js",
  "#src/": "/dist/",
  three: "/node_modules/three/build/three.module.js",
  "three/addons/": "/node_modules/three/examples/jsm/",
  "pixi.js": "/node_modules/pixi.js/dist/pixi.mjs",
};

const BLANK = `<!doctype html><link rel="icon" href="data:,"><body style="margin: 0">
<script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>`;

const served = new Map<string, string | Uint8Array>([["/index.html", BLANK]]);
let started: Promise<{ browser: Browser; server: Server }> | undefined;

after(async () => {
  const running = await started;
  await running?.browser.close();
  running?.server.close();
});

/** Serves a file at a path such as "/fountain.moteplay", and returns the path. All of web/ is served too. */
export function serve(path: string, contents: string | Uint8Array): string {
  served.set(path, contents);
  return path;
}

export interface PageOptions extends BrowserContextOptions {
  /** A path on the server or a file: URL. The default is a blank page that can import "mote", "three" and "pixi.js". */
  address?: string;
  /** Runs before the page is opened. */
  prepare?: (page: Page) => Promise<unknown>;
  /** Errors that the test causes on purpose. */
  expected?: RegExp;
}

/** Opens a page, works with it and closes it. It fails on any console error, WebGL warning or uncaught exception. */
export async function withPage<T>(work: (page: Page) => Promise<T>, options: PageOptions = {}): Promise<T> {
  const { address = "/index.html", prepare, expected, ...context } = options;
  started ??= start();
  const { browser, server } = await started;
  const page = await browser.newPage({ viewport: { width: 320, height: 240 }, ...context });
  const errors: string[] = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => {
    // Chromium reports WebGL's errors as warnings.
    if (message.type() === "error" || /INVALID_[A-Z]+|OUT_OF_MEMORY/.test(message.text())) errors.push(message.text());
  });
  try {
    await prepare?.(page);
    await page.goto(new URL(address, `http://127.0.0.1:${(server.address() as AddressInfo).port}`).href);
    const result = await work(page);
    const unexpected = errors.filter((error) => !expected?.test(error));
    assert.deepEqual(unexpected, [], `the page reported errors:\n${unexpected.join("\n")}`);
    return result;
  } finally {
    await page.close();
  }
}

async function start(): Promise<{ browser: Browser; server: Server }> {
  const folders = (process.env["PATH"] ?? "").split(delimiter);
  const executablePath = folders.map((folder) => join(folder, "chromium")).find((path) => existsSync(path));
  assert.ok(executablePath, "there is no chromium on the PATH");
  const browser = await chromium.launch({ executablePath, args: FLAGS });
  const server = createServer((request, response) => {
    // A URL has no ".." left in its path.
    const { pathname } = new URL(request.url ?? "/", "http://localhost");
    Promise.resolve(served.get(pathname) ?? readFile(join(web, pathname))).then(
      (body) => response.writeHead(200, { "content-type": TYPES[extname(pathname)] ?? "application/octet-stream" }).end(body),
      () => response.writeHead(404).end(),
    );
  });
  await new Promise<void>((resolve) => server.listen(0, "127.0.0.1", resolve));
  return { browser, server };
}
