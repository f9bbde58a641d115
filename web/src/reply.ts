import type { Exports, Worked } from "./exports.js";
import type { Heap } from "./heap.js";
import type { Triple } from "./space.js";

/** Reads the results of the last call, in the order that cmd/wasm/reply.go wrote them. */
export class Reply {
  readonly #exports: Exports;
  readonly #heap: Heap;
  #at = 0;

  constructor(exports: Exports, heap: Heap) {
    this.#exports = exports;
    this.#heap = heap;
  }

  /** Throws the error of a call that failed. */
  check(worked: Worked): void {
    if (!worked) throw new Error(this.#start().text());
  }

  /** Checks a call, and goes to its first result. */
  of(worked: Worked): this {
    this.check(worked);
    return this.#start();
  }

  number(): number {
    return this.#heap.data.getFloat64(this.#take(8), true);
  }

  bits(): bigint {
    return this.#heap.data.getBigUint64(this.#take(8), true);
  }

  flag(): boolean {
    return this.number() !== 0;
  }

  triple(): Triple {
    return [this.number(), this.number(), this.number()];
  }

  text(): string {
    const length = this.number();
    return this.#heap.text(this.#take(length), length);
  }

  /** Reads a count, and then so many items. */
  list<T>(item: () => T): T[] {
    return Array.from({ length: this.number() }, item);
  }

  #start(): this {
    this.#at = this.#exports.replyAddress() >>> 0;
    return this;
  }

  #take(size: number): number {
    this.#at += size;
    return this.#at - size;
  }
}
