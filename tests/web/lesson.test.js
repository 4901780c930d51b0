// A page from `talus web`, with a viewer who plays it, scrubs it and drags its slider.
import assert from "node:assert/strict";
import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { output, rgbAt, root, run, serve, until } from "./browser.js";

const folder = join(output, "a lesson; $(x)");
rmSync(folder, { recursive: true, force: true });
mkdirSync(join(folder, "sounds"), { recursive: true });
// The level of the sound rises with the time, so what reaches the speakers tells when it is.
const rise = ["-f", "lavfi", "-i", "aevalsrc=t/100:s=8000:d=100"];
run("ffmpeg", ["-v", "error", ...rise, join(folder, "sounds/rise #1.flac")]);
writeFileSync(join(folder, "shade.txt"), "ff0000");
writeFileSync(
  join(folder, "<b>.c"),
  `#include <stdio.h>
  #include <talus/talus.h>
  TL_SCENE_MAIN(scene) {
      unsigned shade = 0;
      FILE *file = fopen("shade.txt", "r");
      if (fscanf(file, "%x", &shade) != 1) return;
      fclose(file);
      tl_drawable square = tl_scene_add(scene, tl_rect, .width = 1, .height = 1, .fill = tl_rgb(shade));
      tl_set_position(scene, square, TL_XY(-5, 0));
      double end = tl_play_sound(scene, "sounds/rise #1.flac", TL_AT(0));
      tl_move_by(scene, square, TL_XY(10, 0), TL_AT(0, end, tl_ease_linear));
      tl_section(scene, "late", 80);
      tl_drawable slider = tl_scene_add(scene, tl_slider, .from = 1, .to = 3, .value = 1, .length = 4);
      tl_set_position(scene, slider, TL_XY(0, 2));
      tl_slider_link(scene, slider, square, tl_rect, height);
  }`,
);
const env = { ...process.env, XDG_CACHE_HOME: join(output, "cache") };
run(join(root, "build/command/bin/talus"), ["web", join(folder, "<b>.c"), "-o", join(folder, "site")], { env });
const open = serve(join(folder, "site"));

/** Notes the level of each piece of sound as it is started. */
function listen() {
  const start = AudioBufferSourceNode.prototype.start;
  /** @param {[number?, number?, number?]} times */
  AudioBufferSourceNode.prototype.start = function (...times) {
    document.body.dataset.level = String(this.buffer?.getChannelData(0).at(-1));
    start.apply(this, times);
  };
}

/** @type {(tab: import("./browser.js").Tab, from: number, to: number) => Promise<unknown>} */
async function hears(tab, from, to) {
  let time = NaN;
  const isInRange = async () => {
    time = 100 * Number(await tab.page.locator("body").getAttribute("data-level"));
    return time >= from && time <= to;
  };
  return until(isInRange, () => `the sound stayed at ${time} s`);
}

// At 640 by 360 the square's centre is at 95 + 4.5 t, and the bar's track runs from 128 to 470.
const viewport = { width: 640, height: 360 };
const RED = 0xff0000;

test("the folder holds the page and the files that the lesson fetches", () => {
  const files = readdirSync(join(folder, "site"), { recursive: true }).sort();
  assert.deepEqual(files, ["index.html", "sounds", "sounds/rise #1.flac", "talus-app.js", "talus-app.wasm"]);
});

test("it plays with its sound, and follows the mouse on the bar and on a slider", async (t) => {
  const tab = await open(t, "index.html", { viewport, script: listen });
  await tab.shows(95, 180, RED);
  assert.equal(await tab.page.title(), "<b>");
  const { mouse, keyboard } = tab.page;
  await mouse.click(200, 344);
  await mouse.down();
  await mouse.move(299, 300, { steps: 3 });
  await tab.shows(95 + 225, 180, RED);
  await mouse.up();
  await tab.picture("lesson-bar.png");
  await keyboard.press("Home");
  await tab.frames(2);
  await keyboard.press("PageDown");
  await hears(tab, 80, 95);
  await keyboard.press("Space");
  await tab.complains(/paused at/);
  await hears(tab, 0, 0);

  await keyboard.press("PageUp");
  await mouse.click(299, 344);
  await tab.shows(320, 180, RED);
  assert.equal(rgbAt(await tab.picture(), 320, 240), 0);
  await mouse.move(230, 90);
  await mouse.down();
  await mouse.move(500, 150, { steps: 3 });
  await mouse.up();
  await tab.shows(320, 240, RED);
});

test("it waits for a touch before it speaks, and keeps its shape on a tall, sharp screen", async (t) => {
  const script = () => {
    let hasBeenActive = false;
    addEventListener("pointerup", () => (hasBeenActive = true), true);
    Object.defineProperty(navigator, "userActivation", { get: () => ({ hasBeenActive }) });
  };
  const phone = { viewport: { width: 320, height: 400 }, deviceScaleFactor: 2, hasTouch: true, script };
  const tab = await open(t, "index.html", phone);
  await tab.shows(320, 400, 0xffffff);
  await tab.picture("lesson-phone.png");
  assert.deepEqual(await tab.page.locator("canvas").evaluate((c) => [c.getAttribute("width"), c.getAttribute("height")]), ["640", "360"]);
  await tab.page.touchscreen.tap(160, 200);
  await tab.shows(320, 400, 0);
  await tab.page.touchscreen.tap(128 + 178 * 0.6, 274);
  await tab.shows(95 + 279, 400, RED);
});
