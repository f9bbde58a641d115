// Makes the files that tests play, with the program that `make build` left in bin/, or the one that MOTE names.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** The folder web/. */
export const web = fileURLToPath(new URL("..", import.meta.url));

/** A folder that lasts as long as the tests of one file. */
export const scratch = mkdtempSync(join(tmpdir(), "mote-web-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

/** Runs the program, and returns what it printed. */
export function mote(...args: string[]): string {
  const program = process.env["MOTE"] ?? join(web, "../bin/mote");
  return execFileSync(program, args, { encoding: "utf8", maxBuffer: 1 << 28, stdio: "pipe" });
}

let files = 0;

/** Returns a name that the program takes for an effect, which is given as a built-in one's name or as a document. */
export function source(effect: string | object): string {
  if (typeof effect === "string") return effect;
  const path = join(scratch, `${files++}.mote`);
  writeFileSync(path, JSON.stringify({ format: 1, ...effect }));
  return path;
}

/** Exports an effect for games. */
export function playFile(effect: string | object): Uint8Array<ArrayBuffer> {
  const path = join(scratch, `${files++}.moteplay`);
  mote("export", source(effect), "--format", "play", "-o", path);
  return new Uint8Array(readFileSync(path));
}
