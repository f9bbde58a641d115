import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { playFile, scratch, web } from "./effects.js";

function run(folder: string, command: string, ...args: string[]): string {
  const env = { ...process.env, npm_config_cache: join(scratch, "cache"), npm_config_offline: "true" };
  return execFileSync(command, args, { cwd: folder, env, encoding: "utf8", stdio: "pipe" });
}

// The package is built already, and other tests are using it.
const tarball = join(scratch, run(web, "npm", "pack", "--ignore-scripts", "--silent", "--pack-destination", scratch).trim());
const game = join(scratch, "game");
mkdirSync(game);
writeFileSync(join(game, "package.json"), JSON.stringify({ private: true, type: "module" }));
run(game, "npm", "install", "--no-audit", "--no-fund", tarball);

test("the package is at most 1.5 MB", (t) => {
  const { size } = statSync(tarball);
  t.diagnostic(`it has ${size} bytes`);
  assert.ok(size <= 1_500_000);
});

test("each entry that the package names is in it", () => {
  const installed = join(game, "node_modules/mote");
  const { exports } = JSON.parse(readFileSync(join(installed, "package.json"), "utf8")) as {
    exports: Record<string, string | Record<string, string>>;
  };
  const files = Object.values(exports).flatMap((entry) => (typeof entry === "string" ? entry : Object.values(entry)));
  files.push("README.md", "dist/THIRD-PARTY.txt");
  assert.deepEqual(
    files.filter((file) => !existsSync(join(installed, file))),
    [],
  );
});

for (const page of ["README.md", "../docs/runtime-web.md"]) {
  test(`the first program of ${page} compiles and runs outside the checkout`, () => {
    const program = /```js\n(.*?)```/s.exec(readFileSync(join(web, page), "utf8"))?.[1];
    assert.ok(program);
    writeFileSync(join(game, "game.ts"), program);
    writeFileSync(join(game, "fountain.moteplay"), playFile("fountain"));
    run(game, join(web, "node_modules/.bin/tsc"), "--strict", "--module", "nodenext", "--target", "es2022", "game.ts");
    assert.match(run(game, process.execPath, "game.js"), /^[1-9]\d* particles are alive/);
  });
}
