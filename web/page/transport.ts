import type { About } from "./about.js";
import { byId, fill } from "./dom.js";
import type { Player } from "./player.js";

/** Works the play button, the scrub bar and the clock. */
export function connectTransport(player: Player, { duration, fps }: About): void {
  const play = byId("play", HTMLButtonElement);
  const scrub = byId("scrub", HTMLInputElement);
  const now = byId("now", HTMLElement);
  const total = duration.toFixed(2);
  scrub.max = String(duration);
  byId("duration", HTMLElement).textContent = ` / ${total} s`;

  player.onChange = () => {
    play.ariaLabel = player.playing ? "Pause" : "Play";
    scrub.valueAsNumber = player.seconds;
    scrub.ariaValueText = `${player.seconds.toFixed(2)} seconds`;
    scrub.ariaBusy = String(player.seeking);
    // The thumb stays under the finger, and the colour follows as the simulation catches up.
    fill(scrub, Math.min(player.reached, player.seconds));
    // These spaces are as wide as digits, so the bar keeps its length.
    now.textContent = player.seconds.toFixed(2).padStart(total.length, "\u2007");
  };

  const toggle = (): void => {
    player.playing = !player.playing;
  };
  play.addEventListener("click", toggle);
  addEventListener("keydown", (event) => {
    const pressable = event.target instanceof Element && event.target.matches("button, [type=checkbox], [type=color]");
    if (event.key !== " " || event.repeat || pressable) return;
    event.preventDefault();
    toggle();
  });

  scrub.addEventListener("input", () => player.seek(scrub.valueAsNumber));
  scrub.addEventListener("pointerdown", () => player.hold(true));
  for (const end of ["pointerup", "pointercancel", "blur"]) addEventListener(end, () => player.hold(false));
  scrub.addEventListener("keydown", (event) => {
    const frames = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (frames === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    player.playing = false;
    player.seek((Math.round(player.seconds * fps) + frames) / fps);
  });
}
