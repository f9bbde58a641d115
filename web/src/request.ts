import type { Exports } from "./exports.js";
import type { Heap } from "./heap.js";
import type { Reply } from "./reply.js";
import type { Transform } from "./space.js";

/** The contents of a file. */
export type Bytes = ArrayBuffer | ArrayBufferView;

const encoder = new TextEncoder();

/** Writes the arguments of the next call where cmd/wasm/request.go reads them. What a frame needs makes no garbage. */
export class Request {
  readonly #exports: Exports;
  readonly #heap: Heap;
  readonly #reply: Reply;
  /** The index of the first of the request's floats, which never move. */
  readonly #first: number;

  constructor(exports: Exports, heap: Heap, reply: Reply) {
    this.#exports = exports;
    this.#heap = heap;
    this.#reply = reply;
    this.#first = exports.requestFloats() >>> 2;
  }

  transform(transform: Transform): void {
    checkLength("a transform", transform, 16, 16);
    this.#heap.floats.set(transform, this.#first);
  }

  /** Writes numbers after the transform and `offset` others, and returns how many. */
  floats(what: string, values: number | ArrayLike<number>, least: number, most = least, offset = 0): number {
    const index = this.#first + 16 + offset;
    if (typeof values === "number" && least <= 1) {
      this.#heap.floats[index] = values;
      return 1;
    }
    checkLength(what, values, least, most);
    this.#heap.floats.set(values, index);
    return values.length;
  }

  name(name: string): void {
    if (typeof name !== "string") throw new TypeError("a name must be a string");
    const address = this.#room(name.length);
    const { bytes } = this.#heap;
    for (let i = 0; i < name.length; i++) {
      const code = name.charCodeAt(i);
      // The encoder makes garbage, so it is kept for the names that need it.
      if (code >= 128) return this.file(encoder.encode(name));
      bytes[address + i] = code;
    }
  }

  file(file: Bytes): void {
    const bytes = bytesOf(file);
    const address = this.#room(bytes.length);
    this.#heap.bytes.set(bytes, address);
  }

  /** Writes positions and then indices, and returns the size of the positions in bytes. */
  mesh(positions: ArrayLike<number>, indices?: ArrayLike<number>): number {
    if (positions.length % 3 !== 0) {
      throw new TypeError(`a mesh's positions take three numbers each, and there are ${positions.length}`);
    }
    const first = this.#room(4 * (positions.length + (indices?.length ?? 0))) / 4;
    this.#heap.floats.set(positions, first);
    if (indices) this.#heap.words.set(indices, first + positions.length);
    return 4 * positions.length;
  }

  #room(size: number): number {
    const address = this.#exports.requestBytes(Math.min(size, 2 ** 32 - 1)) >>> 0;
    this.#reply.check(address);
    return address;
  }
}

export function bytesOf(file: Bytes): Uint8Array {
  if (ArrayBuffer.isView(file)) return new Uint8Array(file.buffer, file.byteOffset, file.byteLength);
  if (typeof file?.byteLength !== "number") throw new TypeError("a file must be given as an ArrayBuffer or a typed array");
  return new Uint8Array(file);
}

/** Checks a number that the module takes as an integer, since WebAssembly would wrap it round. */
export function whole(what: string, value: number): number {
  if (value !== (value | 0)) throw new RangeError(`${what} must be a whole number below 2147483648, not ${value}`);
  return value;
}

function checkLength(
  what: string,
  values: number | ArrayLike<number>,
  least: number,
  most: number,
): asserts values is ArrayLike<number> {
  const length = typeof values === "object" ? values?.length : undefined;
  if (length === undefined || length < least || length > most) {
    const wanted = least === most ? least : `${least} to ${most}`;
    throw new TypeError(`${what} must be an array of ${wanted} numbers${length === undefined ? "" : `, not ${length}`}`);
  }
}
