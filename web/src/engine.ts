import { download, explained } from "./download.js";
import type { Exports } from "./exports.js";
import { Heap } from "./heap.js";
import { kernelImports } from "./kernels.js";
import { Reply } from "./reply.js";
import { Request } from "./request.js";
import { wasiImports } from "./wasi.js";
import { Graphics } from "./webgl.js";

/** Where mote.wasm comes from: its address, its bytes, or the module already compiled. */
export type ModuleSource = string | URL | BufferSource | WebAssembly.Module;

async function downloadOwn(): Promise<BufferSource> {
  try {
    return await download(new URL("./mote.wasm", import.meta.url));
  } catch (cause) {
    throw explained("mote.wasm is not beside this script, so serve mote/mote.wasm and pass its address to Engine.load", cause);
  }
}

/** Mote's WebAssembly module, running. One serves any number of worlds. */
export class Engine {
  /** @internal */
  readonly exports: Exports;
  /** @internal */
  readonly heap: Heap;
  /** @internal */
  readonly request: Request;
  /** @internal */
  readonly reply: Reply;
  /** @internal */
  readonly graphics: Graphics;

  /** Loads and starts the module. With no source, it takes the mote.wasm that lies beside this script. */
  static async load(source?: ModuleSource): Promise<Engine> {
    if (typeof WebAssembly === "undefined") throw new Error("Mote needs WebAssembly, which this browser lacks or has turned off");
    const given = typeof source === "string" || source instanceof URL ? await download(source) : (source ?? (await downloadOwn()));
    try {
      const module = given instanceof WebAssembly.Module ? given : await WebAssembly.compile(given);
      const heap = new Heap();
      const graphics = new Graphics(() => heap.memory);
      const instance = await WebAssembly.instantiate(module, {
        wasi_snapshot_preview1: wasiImports(heap, module),
        kernels: kernelImports(heap),
        gl: graphics.imports,
      });
      return new Engine(instance.exports as unknown as Exports, heap, graphics);
    } catch (cause) {
      throw explained("cannot start Mote's module, mote.wasm", cause);
    }
  }

  private constructor(exports: Exports, heap: Heap, graphics: Graphics) {
    heap.attach(exports.memory);
    exports._initialize();
    this.exports = exports;
    this.heap = heap;
    this.graphics = graphics;
    this.reply = new Reply(exports, heap);
    this.request = new Request(exports, heap, this.reply);
  }

  /** The bytes of memory that the module holds. It reuses them, but WebAssembly cannot give any back. */
  get memorySize(): number {
    return this.heap.bytes.length;
  }
}
