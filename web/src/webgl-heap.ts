// The module's memory, as WebGL's calls take it.

const UNSIGNED_SHORT = 0x1403;
const UNSIGNED_INT = 0x1405;
const FLOAT = 0x1406;
const HALF_FLOAT = 0x140b;

/** Heap keeps a view of each type over all the memory, so that a call allocates nothing. Addresses arrive signed. */
export class Heap {
  readonly #memory: () => WebAssembly.Memory;
  #bytes = new Uint8Array(0);
  #shorts = new Uint16Array(0);
  #words = new Uint32Array(0);
  #floats = new Float32Array(0);

  constructor(memory: () => WebAssembly.Memory) {
    this.#memory = memory;
  }

  get bytes(): Uint8Array {
    this.#refresh();
    return this.#bytes;
  }

  get words(): Uint32Array {
    this.#refresh();
    return this.#words;
  }

  /** The view that WebGL demands for pixels of a type. */
  of(kind: number): Uint8Array | Uint16Array | Uint32Array | Float32Array {
    this.#refresh();
    if (kind === FLOAT) return this.#floats;
    if (kind === UNSIGNED_INT) return this.#words;
    return kind === UNSIGNED_SHORT || kind === HALF_FLOAT ? this.#shorts : this.#bytes;
  }

  /** Where an address is in that view. */
  index(kind: number, address: number): number {
    return (address >>> 0) / this.of(kind).BYTES_PER_ELEMENT;
  }

  /** Reads so many bytes, or else up to a zero. */
  text(address: number, length?: number): string {
    const start = address >>> 0;
    const end = length === undefined ? this.bytes.indexOf(0, start) : start + length;
    return new TextDecoder().decode(this.bytes.subarray(start, end));
  }

  /** Writes as much of a text as fits, and returns its bytes. */
  setText(address: number, room: number, text: string): number {
    const start = address >>> 0;
    return new TextEncoder().encodeInto(text, this.bytes.subarray(start, start + room)).written;
  }

  // Growing the memory empties its views.
  #refresh(): void {
    if (this.#bytes.length > 0) return;
    const { buffer } = this.#memory();
    this.#bytes = new Uint8Array(buffer);
    this.#shorts = new Uint16Array(buffer);
    this.#words = new Uint32Array(buffer);
    this.#floats = new Float32Array(buffer);
  }
}
