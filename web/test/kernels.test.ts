// Runs in WebAssembly the Go tests of the packages that print code, which compare that with their plain loops.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { web } from "./effects.js";

const PACKAGES = ["sim/vm", "sim/neighbor", "sim/weave", "sorting", "instance"];

test("printed code gives the bits of the plain loops", () => {
  // Node 20's WASI can start a collection inside one of V8's fast calls, which corrupts the heap.
  const runner = `"${process.execPath}" --no-warnings --no-turbo-fast-api-calls "${join(web, "build/gotest.js")}"`;
  const packages = PACKAGES.map((name) => `./internal/${name}`);
  const { status, stdout, stderr } = spawnSync("go", ["test", "-short", "-vet=off", "-count=1", "-exec", runner, ...packages], {
    cwd: join(web, ".."),
    env: { ...process.env, GOOS: "wasip1", GOARCH: "wasm", CGO_ENABLED: "0" },
    encoding: "utf8",
  });
  assert.equal(status, 0, stdout + stderr);
});
