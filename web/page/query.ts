/** One picture, which the page shows alone. */
export interface Moment {
  seconds: number;
  width: number;
  height: number;
}

const LARGEST_SIDE = 8192;
/** A moment is simulated in one go, so one that is far past the duration would hang the page. */
const LATEST = 600;

/** Reads `?time=T&size=WxH`. With neither, there is no moment. Other keys are ignored, since links often gain some. */
export function readMoment(search: string, duration: number): Moment | undefined {
  const query = new URLSearchParams(search);
  if (!query.has("time") && !query.has("size")) return undefined;
  const time = query.get("time") ?? "0";
  const seconds = time.trim() === "" ? Number.NaN : Number(time);
  const latest = Math.max(duration, LATEST);
  if (!(seconds >= 0 && seconds <= latest)) {
    throw new Error(`The time in the address cannot be "${time}". Give seconds from 0 to ${latest}, as in ?time=1.5`);
  }
  const size = query.get("size") ?? `${innerWidth}x${innerHeight}`;
  const [width = 0, height = 0] = /^(\d+)x(\d+)$/i.exec(size)?.slice(1).map(Number) ?? [];
  if (Math.min(width, height) < 1 || Math.max(width, height) > LARGEST_SIDE) {
    throw new Error(`The size in the address cannot be "${size}". Give sides from 1 to ${LARGEST_SIDE}, as in size=640x360`);
  }
  return { seconds, width, height };
}
