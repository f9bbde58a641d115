// The script of an exported page. scripts/web bundles it into page.html.

import { Engine } from "../src/engine.js";
import type { About } from "./about.js";
import { toHex } from "./color.js";
import { byId, fail, setState } from "./dom.js";
import { connectOrbit } from "./orbit.js";
import { connectParameters } from "./parameters.js";
import { unpack } from "./parts.js";
import { Player } from "./player.js";
import { type Moment, readMoment } from "./query.js";
import { contextOf, Show } from "./show.js";
import { connectTransport } from "./transport.js";

async function start(): Promise<void> {
  if (typeof WebAssembly === "undefined") {
    throw new Error("This page needs WebAssembly, which this browser lacks or has turned off");
  }
  if (typeof DecompressionStream === "undefined") throw new Error("This browser is too old to unpack the page");
  const about = JSON.parse(new TextDecoder().decode(await unpack("about"))) as About;
  const moment = readMoment(location.search, about.duration);
  const canvas = byId("view", HTMLCanvasElement);
  const gl = contextOf(canvas);
  const module = await unpack("module");
  const engine = await Engine.load(moment ? compile(module) : module);
  const show = new Show(engine, gl, await unpack("effect"), await unpack("stage"));
  paintBackground(about.background);
  if (moment) showMoment(show, canvas, moment);
  else play(show, canvas, about);
}

/**
 * Compiles on this thread. A program that takes a screenshot does so as soon as the page is idle, so a moment must not
 * wait for another thread. If the browser refuses, the engine compiles the bytes in the usual way.
 */
function compile(bytes: Uint8Array<ArrayBuffer>): WebAssembly.Module | Uint8Array<ArrayBuffer> {
  try {
    return new WebAssembly.Module(bytes);
  } catch {
    return bytes;
  }
}

function paintBackground(linear: readonly number[]): void {
  const [red = 0, green = 0, blue = 0] = linear;
  document.documentElement.style.setProperty("--background", toHex(linear));
  document.documentElement.classList.toggle("light", 0.21 * red + 0.72 * green + 0.07 * blue > 0.18);
}

function showMoment(show: Show, canvas: HTMLCanvasElement, { seconds, width, height }: Moment): void {
  document.body.classList.add("still");
  Object.assign(canvas.style, { width: `${width}px`, height: `${height}px` });
  Object.assign(canvas, { role: "img", ariaLabel: document.title, tabIndex: -1 });
  show.approach(seconds);
  show.onRestored = () => show.draw(width, height);
  show.draw(width, height);
}

function play(show: Show, canvas: HTMLCanvasElement, about: About): void {
  const player = new Player(show, canvas, about.duration);
  connectTransport(player, about);
  connectOrbit(canvas, show, player);
  connectParameters(player, about.parameters);
  // Most effects are empty at their start, so a viewer who wants no motion gets a later moment.
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  if (still) player.seek(Math.round((about.duration * about.fps) / 3) / about.fps);
  else player.playing = true;
}

// This script comes before the large parts of the page, so it runs even if they are cut off.
setState("waiting", "Loading…");
addEventListener("error", (event) => fail(event.error ?? event.message));
addEventListener("DOMContentLoaded", () => void start().catch(fail));
