import { fail } from "./dom.js";
import { Sharpness } from "./sharpness.js";
import type { Show } from "./show.js";

/** The milliseconds that one frame may spend on simulating, so that the controls still answer. */
const PATIENCE = 24;
/** The most seconds that one frame makes up for. Past them, the effect slows down. */
const LONGEST_FRAME = 0.1;
/** A picture that has stood for so many milliseconds is drawn again at full resolution. */
const REST = 250;
/** A screen denser than this is no sharper to the eye, and far slower. */
const MOST_DENSITY = 2;

/** Keeps the time, and draws whenever something has changed. A paused page does no work. */
export class Player {
  /** Called after each frame, and when it is paused or resumed. */
  onChange: () => void = () => undefined;
  readonly #show: Show;
  readonly #canvas: HTMLCanvasElement;
  readonly #duration: number;
  readonly #sharpness = new Sharpness();
  #playing = false;
  #held = false;
  /** The time that has been asked for, until the show has reached it. */
  #goal: number | undefined;
  /** The particles were made with other parameters, so the show must play again from its start. */
  #stale = false;
  /** The show has restarted, and not been drawn since. */
  #replaying = false;
  #scheduled = false;
  /** The last frame, if it drew and asked for another. */
  #last: { at: number; simulating: number } | undefined;
  #rest: ReturnType<typeof setTimeout> | undefined;

  constructor(show: Show, canvas: HTMLCanvasElement, duration: number) {
    this.#show = show;
    this.#canvas = canvas;
    this.#duration = duration;
    show.onRestored = () => this.redraw();
    new ResizeObserver(() => this.redraw()).observe(canvas);
  }

  get playing(): boolean {
    return this.#playing;
  }

  set playing(playing: boolean) {
    this.#playing = playing;
    this.onChange();
    this.redraw();
  }

  /** The time that is shown, or will be once the simulation has caught up. */
  get seconds(): number {
    return this.#goal ?? this.#show.seconds;
  }

  /** The time that the simulation has reached. */
  get reached(): number {
    return this.#show.seconds;
  }

  get seeking(): boolean {
    return this.#goal !== undefined;
  }

  /** Stops the time while the scrub bar is held. */
  hold(held: boolean): void {
    this.#held = held;
    this.redraw();
  }

  seek(seconds: number): void {
    this.#goal = Math.min(Math.max(seconds, 0), this.#duration);
    this.onChange();
    this.redraw();
  }

  /** A playing effect glides to the value. A paused one plays again up to its time, or nothing would be seen to change. */
  set(name: string, value: readonly number[]): void {
    this.#show.set(name, value);
    if (!this.#playing) this.#replay();
  }

  resetParameters(): void {
    this.#show.resetParameters();
    this.#replay();
  }

  redraw(): void {
    if (this.#scheduled) return;
    this.#scheduled = true;
    requestAnimationFrame((now) => {
      this.#scheduled = false;
      this.#guarded(() => this.#frame(now));
    });
  }

  #replay(): void {
    this.#stale = true;
    this.seek(this.seconds);
  }

  /** After an error the page only shows the message. */
  #guarded(work: () => void): void {
    if (document.body.dataset["state"] === "failed") return;
    try {
      work();
    } catch (error) {
      fail(error);
    }
  }

  #frame(now: number): void {
    const began = performance.now();
    const last = this.#last;
    const runs = this.#playing && !this.#held;
    let ripe = true;
    if (this.#goal !== undefined) ripe = this.#chase(this.#goal);
    else if (runs) this.#playOn(last ? Math.min((now - last.at) / 1000, LONGEST_FRAME) : 0);
    const simulating = performance.now() - began;

    clearTimeout(this.#rest);
    if (last) this.#sharpness.add(now - last.at - last.simulating);
    if (ripe) this.#draw(this.#sharpness.scale);
    this.#last = ripe && runs ? { at: now, simulating } : undefined;
    if (runs || this.seeking) this.redraw();
    else if (this.#sharpness.scale < 1) this.#rest = setTimeout(() => this.#guarded(() => this.#draw(1)), REST);
    this.onChange();
  }

  #playOn(seconds: number): void {
    const show = this.#show;
    if (show.seconds >= this.#duration) show.restart();
    show.approach(Math.min(show.seconds + seconds, this.#duration), PATIENCE);
  }

  /** Works towards the goal, and reports whether there is a picture worth drawing. */
  #chase(goal: number): boolean {
    const show = this.#show;
    // One replay is drawn before the next starts, or a long drag would show nothing until it ended.
    if (!this.#replaying && (this.#stale || goal < show.seconds)) {
      show.restart();
      this.#stale = false;
      this.#replaying = true;
    }
    show.approach(goal, PATIENCE);
    if (show.seconds < goal) return false;
    this.#replaying = false;
    if (show.seconds === goal && !this.#stale) this.#goal = undefined;
    return true;
  }

  #draw(scale: number): void {
    const width = Math.max(this.#canvas.clientWidth, 1);
    const height = Math.max(this.#canvas.clientHeight, 1);
    const density = Math.min(devicePixelRatio, MOST_DENSITY) * scale;
    // A camera's field of view is vertical, so an upright screen would cut off the effect's sides.
    this.#show.draw(Math.ceil(width * density), Math.ceil(height * density), Math.max(height / width, 1));
  }
}
