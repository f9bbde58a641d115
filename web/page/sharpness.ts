/** In milliseconds. A phone that saves power draws every 33, which is not slow. */
const SLOW_FRAME = 42;
const QUICK_FRAME = 20;
/** Frames are judged together once they have taken this long. */
const SPAN = 400;
const LEAST_SCALE = 0.3;
const STEP = 0.8;

/** Lowers the resolution while frames are slow, and tries a higher one again when they are quick. */
export class Sharpness {
  /** The share of the screen's resolution to draw at. */
  scale = 1;
  #times: number[] = [];
  #quickSpans = 0;
  /** It doubles at each try, so that the picture does not keep changing. */
  #spansToRise = 4;

  /** Takes the milliseconds of a frame, less those of the simulation, which fewer pixels would not shorten. */
  add(milliseconds: number): void {
    const times = this.#times;
    times.push(milliseconds);
    if (times.length < 3 || times.reduce((sum, time) => sum + time) < SPAN) return;
    // The median ignores a stall, such as that of a new shader.
    const usual = times.sort((a, b) => a - b)[times.length >> 1] ?? 0;
    this.#times = [];
    this.#quickSpans = usual < QUICK_FRAME ? this.#quickSpans + 1 : 0;
    if (usual > SLOW_FRAME) {
      this.scale = Math.max(this.scale * Math.min(STEP, Math.sqrt(SLOW_FRAME / usual)), LEAST_SCALE);
    } else if (this.#quickSpans >= this.#spansToRise && this.scale < 1) {
      this.scale = Math.min(this.scale / STEP, 1);
      this.#quickSpans = 0;
      this.#spansToRise *= 2;
    }
  }
}
