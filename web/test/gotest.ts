// Runs a Go test that was built for wasip1, with the package's own host for printed code. It serves `go test -exec`.

import { readFileSync } from "node:fs";
import { WASI } from "node:wasi";
import { Heap } from "#src/heap.js";
import { kernelImports } from "#src/kernels.js";

// Go falls back to plain loops after this warning, and its tests would then compare those with themselves.
console.warn = (message: string) => {
  throw new Error(message);
};

const args = process.argv.slice(2);
const wasi = new WASI({ version: "preview1", args, returnOnExit: true });
const heap = new Heap();
const { instance } = await WebAssembly.instantiate(readFileSync(args[0] ?? ""), {
  wasi_snapshot_preview1: wasi.wasiImport,
  kernels: kernelImports(heap),
});
heap.attach(instance.exports["memory"] as WebAssembly.Memory);
process.exitCode = wasi.start(instance);
