import type { Parameter } from "./about.js";
import { fromHex, toHex } from "./color.js";
import { byId, fill, make } from "./dom.js";
import type { Player } from "./player.js";

type Control = (parameter: Parameter, set: (value: number[]) => void) => HTMLElement;

/** Fills the panel with a control for each parameter. */
export function connectParameters(player: Player, parameters: readonly Parameter[]): void {
  const panel = byId("panel", HTMLElement);
  const toggle = byId("toggle", HTMLButtonElement);
  const reset = byId("reset-parameters", HTMLButtonElement);

  const build = (): void => {
    const controls = parameters.map((parameter) =>
      CONTROLS[parameter.kind](parameter, (value) => {
        reset.disabled = false;
        player.set(parameter.name, value);
      }),
    );
    byId("parameters", HTMLElement).replaceChildren(...controls);
    reset.disabled = true;
  };
  const open = (opened: boolean): void => {
    panel.hidden = !opened;
    toggle.ariaExpanded = String(opened);
  };

  build();
  toggle.hidden = parameters.length === 0;
  open(parameters.length > 0 && matchMedia("(min-width: 900px) and (min-height: 501px)").matches);
  toggle.addEventListener("click", () => open(toggle.ariaExpanded !== "true"));
  reset.addEventListener("click", () => {
    toggle.focus();
    build();
    player.resetParameters();
  });
}

const CONTROLS: Record<Parameter["kind"], Control> = {
  number: ({ label, value, min, max, keyed }, set) =>
    slider({ label, spoken: label, value: value[0] ?? 0, min, max, keyed }, (number) => set([number])),

  switch({ label, value }, set) {
    const input = make("input", { type: "checkbox", role: "switch", checked: value[0] !== 0 });
    input.addEventListener("input", () => set([Number(input.checked)]));
    return make("label", { className: "row" }, name(label), input);
  },

  vector({ label, value, min, max, keyed }, set) {
    const now = [...value];
    const parts = ["X", "Y", "Z"].map((axis, i) =>
      part({ label: axis, spoken: `${label} ${axis}`, value: now[i] ?? 0, min, max, keyed }, (number) => {
        now[i] = number;
        // To set one part takes them all off their keys.
        for (const [k, each] of parts.entries()) showValue(each, now[k] ?? 0, max - min);
        set(now);
      }),
    );
    return make("div", { className: "row" }, name(label), ...parts);
  },

  // A browser's picker stops at white, so light beyond that has a slider of its own.
  color({ label, value, keyed }, set) {
    let strength = Math.max(...value.slice(0, 3), 1);
    let hue = value.slice(0, 3).map((light) => light / strength);
    let alpha = value[3] ?? 1;
    const changed = (): void => set([...hue.map((light) => light * strength), alpha]);
    const picker = make("input", { type: "color", value: toHex(hue), ariaLabel: label });
    picker.addEventListener("input", () => {
      hue = fromHex(picker.value);
      changed();
    });
    const own = (word: string, start: number, max: number): Slider => ({
      label: word, spoken: `${label} ${word.toLowerCase()}`, value: start, min: 0, max, keyed,
    });
    const strengthPart = part(own("Strength", strength, Math.max(2 * strength, 4)), (number) => {
      strength = number;
      changed();
    });
    const alphaPart = part(own("Alpha", alpha, 1), (number) => {
      alpha = number;
      changed();
    });
    return make("div", { className: "row color" }, name(label), picker, strengthPart, alphaPart);
  },
};

interface Slider {
  label: string;
  /** Its whole name, for a screen reader. */
  spoken: string;
  value: number;
  min: number;
  max: number;
  keyed: boolean;
}

function name(label: string): HTMLElement {
  return make("span", { className: "name", dir: "auto" }, label);
}

function slider({ label, spoken, value, min, max, keyed }: Slider, set: (value: number) => void): HTMLElement {
  const input = make("input", { type: "range", step: "any", min: String(min), max: String(max), ariaLabel: spoken });
  const row = make("label", { className: "row" }, name(label), input, make("span", { className: "value" }, "keyed"));
  input.valueAsNumber = value;
  fill(input);
  if (!keyed) showValue(row, value, max - min);
  input.addEventListener("input", () => {
    fill(input);
    showValue(row, input.valueAsNumber, max - min);
    set(input.valueAsNumber);
  });
  return row;
}

/** A slider for one of the numbers of a vector or a colour. */
function part(options: Slider, set: (value: number) => void): HTMLElement {
  const row = slider(options, set);
  row.classList.add("part");
  return row;
}

/** Writes a slider's number, to about a thousandth of its range. */
function showValue(row: HTMLElement, value: number, range: number): void {
  const decimals = Math.min(Math.max(2 - Math.floor(Math.log10(range || 1)), 0), 8);
  row.querySelector(".value")?.replaceChildren(String(Number(value.toFixed(decimals))));
}
