export const DAMAGED = "This page is cut short or damaged. Ask for a new copy of it";

/** Finds one of the elements of page.html. */
export function byId<T extends HTMLElement>(id: string, kind: new () => T): T {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(DAMAGED);
  return element;
}

/** Makes an element. A string among its children stays text. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  properties: Partial<HTMLElementTagNameMap[Tag]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Colours a slider's track up to a value. */
export function fill(slider: HTMLInputElement, value = slider.valueAsNumber): void {
  const low = Number(slider.min);
  slider.style.setProperty("--filled", String((value - low) / (Number(slider.max) - low) || 0));
}

/** Shows the picture, or a message in its place. */
export function setState(state: "ready" | "waiting" | "failed", message = ""): void {
  document.body.dataset["state"] = state;
  byId("message", HTMLElement).textContent = message;
}

/** Shows an error as a sentence. */
export function fail(error: unknown): void {
  const text = error instanceof Error ? error.message : String(error);
  setState("failed", `${text.charAt(0).toUpperCase()}${text.slice(1).replace(/\.$/, "")}.`);
}
