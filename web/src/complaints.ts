import { explained } from "./download.js";

/** Complaints logs each message once, since what goes wrong in one frame goes wrong in all that follow. */
export class Complaints {
  readonly #said = new Set<string>();

  say(level: "warn" | "error", message: string): void {
    if (!this.#said.has(message)) console[level](message);
    this.#said.add(message);
  }

  cannotDraw(cause: unknown): void {
    this.say("error", explained("Mote cannot draw", cause).message);
  }
}
