import assert from "node:assert/strict";
import { test } from "node:test";
import { Engine, FILE_SEED, World } from "mote";
import { serve, withPage } from "./browser.js";
import { playFile } from "./effects.js";

test("a browser fetches the module and an effect, and has Node's particles", async () => {
  const file = playFile("fountain");
  const world = new World(await Engine.load());
  const effect = world.load(file);
  const instance = effect.play(undefined, FILE_SEED);
  instance.seek(0.2);
  const wanted = effect.info().systems.flatMap((system) => instance.particles(system));
  assert.ok(wanted.length > 0);

  const got = await withPage((page) =>
    page.evaluate(async (address) => {
      const mote = await import("mote");
      const fetched = await new mote.World(await mote.Engine.load()).fetch(address);
      const playing = fetched.play(undefined, mote.FILE_SEED);
      playing.seek(0.2);
      return fetched.info().systems.flatMap((system) => playing.particles(system));
    }, serve("/fountain.moteplay", file)),
  );
  assert.deepEqual(got, wanted);
});

test("a missing module is named in the error, and the failed request fails a test", async () => {
  let message = "";
  const opened = withPage(async (page) => {
    message = await page.evaluate(async () => (await import("mote")).Engine.load("/none.wasm").then(() => "", String));
  });
  await assert.rejects(opened, /the page reported errors/);
  assert.match(message, /cannot read \/none.wasm: the server answered 404/);
});
