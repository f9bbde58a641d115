// The host's side of internal/wasmgen. The engine prints each kernel as a small module, and this compiles those.

import type { Heap } from "./heap.js";

const I32 = 0x7f;

/** The arguments of every routine: four addresses and three numbers. */
const ARGUMENTS = [0, 1, 2, 3, 4, 5, 6];

const sized = (bytes: number[]): number[] => [bytes.length, ...bytes];
const name = (text: string): number[] => sized([...new TextEncoder().encode(text)]);
const signature = (words: number): number[] => [0x60, ...sized(Array.from({ length: words }, () => I32)), 1, I32];

/**
 * A module that exports a table, and a function `run` that passes its arguments to the entry named by one more.
 * The engine imports that function itself, so no call to a routine passes through JavaScript.
 */
function switchboard(): Uint8Array<ArrayBuffer> {
  const [localGet, callIndirect, end] = [0x20, 0x11, 0x0b];
  const body = [0, ...[...ARGUMENTS, ARGUMENTS.length].flatMap((i) => [localGet, i]), callIndirect, 0, 0, end];
  const header = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
  const types = [1, ...sized([2, ...signature(ARGUMENTS.length), ...signature(ARGUMENTS.length + 1)])];
  const functions = [3, ...sized([1, 1])];
  const tables = [4, ...sized([1, 0x70, 0, 1])];
  const exports = [7, ...sized([2, ...name("run"), 0, 0, ...name("table"), 1, 0])];
  const code = [10, ...sized([1, ...sized(body)])];
  return new Uint8Array([...header, ...types, ...functions, ...tables, ...exports, ...code]);
}

/** Returns the imports of the module `kernels`. A routine is known by its place in the table, and 0 is none. */
export function kernelImports(heap: Heap): WebAssembly.ModuleImports {
  const board = new WebAssembly.Instance(new WebAssembly.Module(switchboard())).exports;
  const table = board["table"] as WebAssembly.Table;
  const free: number[] = [];
  let warned = false;

  return {
    run: board["run"] as WebAssembly.ImportValue,

    compile(address: number, size: number): number {
      try {
        const module = new WebAssembly.Module(new Uint8Array(heap.memory.buffer, address >>> 0, size));
        const { run } = new WebAssembly.Instance(module, { mote: { memory: heap.memory } }).exports;
        const routine = free.pop() ?? table.grow(1);
        table.set(routine, run);
        return routine;
      } catch (cause) {
        if (!warned) console.warn(`Mote will run slowly, since this browser cannot compile its vector code: ${String(cause)}`);
        warned = true;
        return 0;
      }
    },

    release(routine: number): void {
      table.set(routine, null);
      free.push(routine);
    },
  };
}
