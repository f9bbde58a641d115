import { byId, DAMAGED } from "./dom.js";

/** Unpacks one of the files that the page holds. A Blob or a Response would wait on another thread; see `compile` in main.ts. */
export async function unpack(id: "about" | "effect" | "stage" | "module"): Promise<Uint8Array<ArrayBuffer>> {
  const text = byId(id, HTMLScriptElement).text;
  const chunks: Uint8Array[] = [];
  try {
    const letters = atob(text);
    const packed = new Uint8Array(letters.length);
    for (let i = 0; i < letters.length; i++) packed[i] = letters.charCodeAt(i);
    const { readable, writable } = new DecompressionStream("gzip");
    const writer = writable.getWriter();
    // The reader meets the same errors.
    Promise.all([writer.write(packed), writer.close()]).catch(() => undefined);
    const reader = readable.getReader();
    for (let read = await reader.read(); !read.done; read = await reader.read()) chunks.push(read.value);
  } catch (cause) {
    throw new Error(DAMAGED, { cause });
  }
  return joined(chunks);
}

export function joined(chunks: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(chunks.reduce((sum, chunk) => sum + chunk.length, 0));
  let at = 0;
  for (const chunk of chunks) {
    whole.set(chunk, at);
    at += chunk.length;
  }
  return whole;
}
