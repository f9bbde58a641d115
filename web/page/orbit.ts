import { byId } from "./dom.js";
import type { Player } from "./player.js";
import type { Show } from "./show.js";

/** One step of a wheel brings the camera this much nearer, as in the editor. */
const ZOOM_PER_STEP = 1.15;
const PIXELS_PER_STEP = 100;
const LINES_PER_STEP = 3;
/** The share of the view's height that an arrow key drags by. */
const NUDGE = 0.04;

const ARROWS: Record<string, [number, number]> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const ZOOMS: Record<string, number> = { "+": 1, "=": 1, "-": -1 };

/** Moves the camera with the mouse, with fingers and with the keyboard. */
export function connectOrbit(canvas: HTMLCanvasElement, show: Show, player: Player): void {
  const resetButton = byId("reset-view", HTMLButtonElement);
  const pointers = new Map<number, { x: number; y: number }>();

  const moved = (): void => {
    resetButton.disabled = false;
    document.body.classList.add("explored");
    player.redraw();
  };
  const reset = (): void => {
    show.resetCamera();
    if (document.activeElement === resetButton) canvas.focus();
    resetButton.disabled = true;
    player.redraw();
  };
  resetButton.addEventListener("click", reset);
  canvas.addEventListener("dblclick", reset);
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, { x: event.clientX, y: event.clientY });
  });
  for (const end of ["pointerup", "pointercancel"] as const) {
    canvas.addEventListener(end, (event) => pointers.delete(event.pointerId));
  }
  canvas.addEventListener("pointermove", (event) => {
    const from = pointers.get(event.pointerId);
    const to = { x: event.clientX, y: event.clientY };
    if (!from || (from.x === to.x && from.y === to.y)) return;
    const other = [...pointers.values()].find((pointer) => pointer !== from);
    pointers.set(event.pointerId, to);
    const right = (to.x - from.x) / canvas.clientHeight;
    const down = (to.y - from.y) / canvas.clientHeight;
    if (other) {
      const apart = (point: typeof to): number => Math.max(Math.hypot(point.x - other.x, point.y - other.y), 1);
      show.zoom(Math.log(apart(to) / apart(from)) / Math.log(ZOOM_PER_STEP));
      show.pan(right / 2, down / 2);
    } else if (event.shiftKey || event.buttons > 1) {
      show.pan(right, down);
    } else {
      show.orbit(right, down);
    }
    moved();
  });

  const onWheel = (event: WheelEvent): void => {
    event.preventDefault();
    // A pinch on a trackpad comes as small turns of the wheel, with Ctrl.
    const pixels = event.ctrlKey ? PIXELS_PER_STEP / 6 : PIXELS_PER_STEP;
    const steps = -event.deltaY / (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? pixels : LINES_PER_STEP);
    show.zoom(Math.min(Math.max(steps, -3), 3));
    moved();
  };
  canvas.addEventListener("wheel", onWheel, { passive: false });

  addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const arrow = event.target instanceof HTMLInputElement ? undefined : ARROWS[event.key];
    const zoom = ZOOMS[event.key];
    if (event.key.toLowerCase() === "r") reset();
    if (arrow) show[event.shiftKey ? "pan" : "orbit"](NUDGE * arrow[0], NUDGE * arrow[1]);
    else if (zoom) show.zoom(zoom);
    else return;
    event.preventDefault();
    moved();
  });
}
