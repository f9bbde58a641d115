import type { Heap } from "./heap.js";

const SUCCESS = 0;
const BAD_FILE = 8;
const NOT_SUPPORTED = 52;

/** Stands in for the system that Go's runtime expects. It has a clock and random numbers, and no files. */
export function wasiImports(heap: Heap, module: WebAssembly.Module): WebAssembly.ModuleImports {
  // Go prints only when it cannot go on, so the start of that explains an exit.
  let printed = "";

  const nothingToList = (count: number, size: number): number => {
    heap.data.setUint32(count >>> 0, 0, true);
    heap.data.setUint32(size >>> 0, 0, true);
    return SUCCESS;
  };

  const imports: WebAssembly.ModuleImports = {
    args_sizes_get: nothingToList,
    environ_sizes_get: nothingToList,
    args_get: () => SUCCESS,
    environ_get: () => SUCCESS,
    sched_yield: () => SUCCESS,
    fd_prestat_get: () => BAD_FILE,

    clock_time_get(clock: number, _precision: bigint, result: number): number {
      // Go takes a steady time of 0 for a broken clock, and a browser's may be that coarse.
      const nanoseconds = 1e6 * (clock === 0 ? Date.now() : performance.now() + 1);
      heap.data.setUint32(result >>> 0, nanoseconds % 2 ** 32, true);
      heap.data.setUint32((result >>> 0) + 4, nanoseconds / 2 ** 32, true);
      return SUCCESS;
    },

    random_get(address: number, length: number): number {
      crypto.getRandomValues(new Uint8Array(heap.memory.buffer, address >>> 0, length));
      return SUCCESS;
    },

    // A page must not sleep, so a wait ends at once with no event.
    poll_oneoff(_subscriptions: number, _events: number, _count: number, result: number): number {
      heap.data.setUint32(result >>> 0, 0, true);
      return SUCCESS;
    },

    fd_write(_file: number, parts: number, count: number, result: number): number {
      let written = 0;
      for (let i = 0; i < count; i++) {
        const part = (parts >>> 0) + 8 * i;
        const length = heap.data.getUint32(part + 4, true);
        if (printed.length < 400) printed += heap.text(heap.data.getUint32(part, true), length);
        written += length;
      }
      heap.data.setUint32(result >>> 0, written, true);
      return SUCCESS;
    },

    proc_exit(): never {
      throw new Error(`Mote's module has stopped, and must be loaded again: ${printed.split("\n\n")[0]}`);
    },
  };
  for (const wanted of WebAssembly.Module.imports(module)) {
    if (wanted.module === "wasi_snapshot_preview1") imports[wanted.name] ??= () => NOT_SUPPORTED;
  }
  return imports;
}
