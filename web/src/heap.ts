const decoder = new TextDecoder();

/**
 * The module's memory. Any call into the module may grow it, which empties every view of it.
 * So take a view from here for each use, and never keep one.
 */
export class Heap {
  #memory: WebAssembly.Memory | undefined;
  #bytes = new Uint8Array();
  #ints = new Int32Array();
  #words = new Uint32Array();
  #floats = new Float32Array();
  #data = new DataView(new ArrayBuffer(0));

  /** The module's imports are made before the module is, so they get its memory later. */
  attach(memory: WebAssembly.Memory): void {
    this.#memory = memory;
  }

  get memory(): WebAssembly.Memory {
    if (!this.#memory) throw new Error("Mote's module has not started");
    return this.#memory;
  }

  get bytes(): Uint8Array<ArrayBuffer> {
    this.#refresh();
    return this.#bytes;
  }

  get ints(): Int32Array<ArrayBuffer> {
    this.#refresh();
    return this.#ints;
  }

  get words(): Uint32Array<ArrayBuffer> {
    this.#refresh();
    return this.#words;
  }

  get floats(): Float32Array<ArrayBuffer> {
    this.#refresh();
    return this.#floats;
  }

  get data(): DataView<ArrayBuffer> {
    this.#refresh();
    return this.#data;
  }

  /** Reads UTF-8. WebAssembly hands over an address as a signed number, which this allows for. */
  text(address: number, length: number): string {
    return decoder.decode(this.bytes.subarray(address >>> 0, (address >>> 0) + length));
  }

  #refresh(): void {
    if (this.#words.length > 0) return;
    const { buffer } = this.memory;
    this.#bytes = new Uint8Array(buffer);
    this.#ints = new Int32Array(buffer);
    this.#words = new Uint32Array(buffer);
    this.#floats = new Float32Array(buffer);
    this.#data = new DataView(buffer);
  }
}
