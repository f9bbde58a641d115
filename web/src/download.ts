/** As much of Node as is needed to read a file. It is not imported, so that a bundler for browsers never looks for it. */
interface Node {
  process?: { getBuiltinModule?(name: "node:fs/promises"): { readFile(path: string | URL): Promise<Uint8Array<ArrayBuffer>> } };
}

/** Fetches a file. In Node it also reads a path or a `file:` URL. */
export async function download(address: string | URL): Promise<Uint8Array<ArrayBuffer>> {
  const text = String(address);
  try {
    const files = (globalThis as Node).process?.getBuiltinModule?.("node:fs/promises");
    if (files && text.startsWith("file:")) return await files.readFile(new URL(text));
    if (files && !("document" in globalThis) && !/^[a-z][a-z0-9+.-]+:/i.test(text)) return await files.readFile(text);
    const response = await fetch(address);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  } catch (cause) {
    throw explained(`cannot read ${text}`, cause);
  }
}

/** Puts what was being done in front of an error's message. */
export function explained(what: string, cause: unknown): Error {
  return new Error(`${what}: ${cause instanceof Error ? cause.message : String(cause)}`, { cause });
}
