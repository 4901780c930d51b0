// A user's own project, built with emcmake against an installed Talus, and how it behaves in a page.
import assert from "node:assert/strict";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { PNG } from "pngjs";
import { rgbAt, root, serve } from "./browser.js";
import { buildProject } from "./install.js";

const BLUE = 0x2040c0;
const RED = 0xc03020;
const built = buildProject("tests/web/project", "project", ["-DCMAKE_BUILD_TYPE=MinSizeRel"]);
const open = serve(built);

/** @type {typeof open} */
async function openDrawn(t, path, options) {
  const tab = await open(t, path, options);
  await tab.shows(5, 5, BLUE);
  return tab;
}

/** The values of tl_key, read from its declaration. */
function keyValues() {
  const header = readFileSync(join(root, "include/talus/input.h"), "utf8").replace(/\/\/.*/g, "");
  const names = header.slice(0, header.indexOf("} tl_key")).match(/TL_(KEY|MOUSE)_\w+/g) ?? [];
  return Object.fromEntries(names.map((name, value) => [name.replace(/^TL_(KEY_)?/, ""), value]));
}
const keys = keyValues();

test("a key press changes pixels", async (t) => {
  const tab = await openDrawn(t, "probe.html");
  assert.equal(await tab.page.title(), "Probe <b>");
  await tab.page.keyboard.down("Space");
  await tab.shows(5, 5, RED);
  await tab.page.keyboard.up("Space");
  await tab.shows(5, 5, BLUE);
});

test("keys arrive by their place, and a quick tap is seen", async (t) => {
  const tab = await openDrawn(t, "probe.html");
  const places = {
    ...{ KeyA: "A", KeyZ: "Z", Digit0: "0", Digit9: "9", F1: "F1", F10: "F10", Numpad0: "PAD_0" },
    ...{ NumpadEnter: "PAD_ENTER", Quote: "APOSTROPHE", Backquote: "GRAVE", Tab: "TAB", ArrowUp: "UP" },
    ...{ End: "END", Pause: "PAUSE", ShiftLeft: "LEFT_SHIFT", AltRight: "RIGHT_ALT", MetaRight: "RIGHT_SUPER" },
  };
  for (const [code, name] of Object.entries(places)) {
    await tab.page.keyboard.press(code);
    await tab.prints(`pressed ${keys[name]}`);
    await tab.prints(`released ${keys[name]}`);
  }
  await tab.page.keyboard.press("Shift+KeyB");
  await tab.prints("typed B");
});

test("losing the focus releases all keys", async (t) => {
  const tab = await openDrawn(t, "probe.html");
  await tab.page.keyboard.down("Space");
  await tab.shows(5, 5, RED);
  await tab.page.locator("canvas").blur();
  await tab.prints(`released ${keys.SPACE}`);
});

test("the mouse moves, clicks and scrolls in the frame's pixels", async (t) => {
  const tab = await openDrawn(t, "probe.html", { deviceScaleFactor: 2 });
  await tab.prints("size 640 360 scale 2");
  await tab.page.mouse.move(10, 20);
  await tab.page.mouse.move(40, 30);
  await tab.prints("moved 60 20 to 80 60");
  for (const button of /** @type {const} */ (["left", "right", "middle"])) {
    await tab.page.mouse.click(40, 30, { button });
    await tab.prints(`pressed ${keys[`MOUSE_${button.toUpperCase()}`]}`);
    await tab.prints(`released ${keys[`MOUSE_${button.toUpperCase()}`]}`);
  }
  await tab.page.locator("canvas").dispatchEvent("wheel", { deltaX: 100, deltaY: -200 });
  await tab.prints("scrolled 1 2");
});

test("the pointer can be grabbed, and the canvas can fill the screen", async (t) => {
  const tab = await openDrawn(t, "probe.html");
  await tab.page.mouse.click(50, 50);
  await tab.page.keyboard.press("KeyG");
  await tab.prints("cursor 2 fullscreen 0");
  await tab.page.locator("canvas").dispatchEvent("pointermove", { isPrimary: true, movementX: 900, movementY: -4 });
  await tab.prints(/^moved .* to 50 50$/);
  await tab.page.keyboard.press("KeyV");
  await tab.prints("cursor 0 fullscreen 0");
  await tab.page.keyboard.press("KeyF");
  await tab.prints("cursor 0 fullscreen 1");
  await tab.page.keyboard.press("KeyF");
  await tab.prints("cursor 0 fullscreen 0");
});

test("the frame follows a resize, and resumes after having no area", async (t) => {
  const tab = await openDrawn(t, "probe.html");
  await tab.page.setViewportSize({ width: 401, height: 233 });
  await tab.prints("size 401 233 scale 1");
  await tab.shows(400, 232, BLUE);
  const canvas = tab.page.locator("canvas");
  assert.equal(await canvas.getAttribute("width"), "401");
  await canvas.evaluate((element) => (element.style.display = "none"));
  await tab.prints("size 0 0 scale 1");
  await canvas.evaluate((element) => (element.style.display = ""));
  await tab.prints("size 401 233 scale 1");
  await tab.shows(400, 232, BLUE);
});

test("a canvas picked by selector keeps the size that its page gives it", async (t) => {
  for (const [id, width, height] of /** @type {const} */ ([["styled", 160, 60], ["plain", 80, 40]])) {
    const tab = await open(t, `embedded.html?selector=%23${id}`, { deviceScaleFactor: 2 });
    await tab.prints(`size ${width * 2} ${height * 2} scale 2`);
    await tab.frames(10);
    const box = (await tab.page.locator(`#${id}`).boundingBox()) ?? assert.fail();
    assert.deepEqual([box.width, box.height], [width, height]);
    await tab.shows(Math.round(box.x * 2) + 9, Math.round(box.y * 2) + 9, BLUE);
    assert.equal(await tab.page.title(), "A page of its own");
  }
});

test("a selector that matches no canvas is shown as text", async (t) => {
  const tab = await open(t, `embedded.html?selector=${encodeURIComponent("<img src=x>")}`);
  assert.match(await tab.page.getByRole("alert").innerText(), /no <canvas> that matches "<img src=x>"/);
  assert.equal(await tab.page.locator("img").count(), 0);
  assert.equal((await tab.complains(/no <canvas>/)).length, 1);
});

test("a tab that gets no frames for a while comes back with a short delta", async (t) => {
  const script = () => {
    const now = performance.now.bind(performance);
    performance.now = () => now() + Number(document.body?.dataset.away ?? 0);
  };
  const tab = await openDrawn(t, "probe.html", { script });
  tab.lines.length = 0;
  await tab.page.evaluate(() => (document.body.dataset.away = "3600000"));
  assert.equal(await tab.prints(/^long tick/), "long tick 0.25");
});

test("a shader file is pending while it is fetched, and then draws", async (t) => {
  const tab = await open(t, "probe.html?shader&assets/green.wgsl");
  await tab.prints("ready");
  assert.ok(tab.lines.includes("pending"));
  await tab.shows(5, 5, 0x00ff00);
});

test("an image with an awkward name loads, and its mips average in linear light", async (t) => {
  const checker = new PNG({ width: 16, height: 16 });
  for (let i = 0; i < 256; i++) checker.data.writeUInt32BE((i + (i >> 4)) % 2 ? 0xffffffff : 0xff, i * 4);
  const name = "assets/café #1 100%.PNG";
  writeFileSync(join(built, name), PNG.sync.write(checker));
  const tab = await open(t, `probe.html?image&${encodeURIComponent(name)}`);
  assert.match(await tab.prints(/^last mip/), / 18[789]$/);
});

test("a 404 is a failed asset with its URL, and the app goes on", async (t) => {
  const tab = await open(t, "probe.html?image&assets/missing.png");
  assert.match(await tab.prints(/^failed/), /http:\/\/127\.0\.0\.1:\d+\/assets\/missing\.png answered 404/);
  await tab.complains(/talus: error: .*404/);
  await tab.shows(5, 5, BLUE);
});

test("a shader that the browser rejects is a failed asset, with file and line", async (t) => {
  const good = readFileSync(join(built, "assets/green.wgsl"), "utf8");
  writeFileSync(join(built, "assets/bad.wgsl"), good.replace("vec4f(0, 1, 0, 1)", "greenish"));
  const tab = await open(t, "probe.html?shader&assets/bad.wgsl");
  assert.match(await tab.prints(/^failed/), /bad\.wgsl:5:\d+.*greenish/);
  await tab.complains(/talus: error: .*greenish/);
  await tab.shows(5, 5, BLUE);
});

test("a GPU error is logged once in a window, and ends a headless run", async (t) => {
  const tab = await openDrawn(t, "probe.html?gpu-error");
  await tab.frames(20);
  const problems = await tab.complains(/the GPU refused the commands/);
  assert.equal(problems.length, 1, problems.join("\n"));
  const headless = await open(t, "probe.html?gpu-error&--headless");
  assert.equal(await headless.exitCode(), 1);
  await headless.complains(/the GPU refused the commands/);
});

test("an error outside any scope is logged where, as in Safari, there is no onuncapturederror", async (t) => {
  const script = () => Reflect.deleteProperty(GPUDevice.prototype, "onuncapturederror");
  const tab = await openDrawn(t, "probe.html", { script });
  const hasProperty = await tab.page.evaluate(() => {
    const device = document.querySelector("canvas")?.getContext("webgpu")?.getConfiguration()?.device;
    device?.createBuffer({ label: "useless", size: 4, usage: 0 });
    return device && "onuncapturederror" in device;
  });
  assert.equal(hasProperty, false);
  assert.equal((await tab.complains(/talus: error: .*useless/s)).length, 1);
});

test("parallel systems give the results of a plain loop", async (t) => {
  let hash = 0;
  for (let cell = 0; cell < 10000; cell++) {
    let value = cell;
    for (let tick = 0; tick < 5; tick++) value = value * 31 + 7;
    hash = (Math.imul(hash, 33) + (value % 2 ** 32)) >>> 0;
  }
  const tab = await open(t, "probe.html?parallel&--headless&--frames=5&--threads=4");
  assert.equal(await tab.prints(/^cells/), `cells ${hash}`);
});

test("a save outlasts its page, and a full storage keeps the earlier one", async (t) => {
  const tab = await open(t, "saves.html");
  await tab.prints("run 1, 1 visitors, exact 1, saved 1");
  await tab.complains(/no such save/);
  await tab.page.reload();
  await tab.prints("run 2, 2 visitors, exact 1, saved 1");

  await tab.page.addInitScript(() => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  });
  for (let i = 0; i < 2; i++) {
    await tab.page.reload();
    await tab.prints("run 3, 3 visitors, exact 1, saved 0");
    await tab.complains(/has no room/);
  }
});

test("a scene is whole in its first frame, and in the frame where a new kind of shape appears", async (t) => {
  for (const frames of [1, 7]) {
    const tab = await open(t, `shapes.html?--headless&--size=64x36&--fps=10&--frames=${frames}&--screenshot=a.png`);
    assert.equal(rgbAt(await tab.download("shapes.png"), 32, 18), RED);
  }
});

test("a scene with depth is whole in its first frame", async (t) => {
  const tab = await open(t, "shapes.html?--headless&--size=64x36&--frames=1&--screenshot=a.png&tilted");
  assert.equal(rgbAt(await tab.download("shapes.png"), 32, 18), RED);
});

test("a lesson's first frame waits for its font, and is laid out by it", async (t) => {
  copyFileSync("/usr/share/fonts/truetype/dejavu/DejaVuSansMono.ttf", join(built, "assets/mono.ttf"));
  const tab = await open(t, "lesson.html?--headless&--size=160x80&--frames=1&--screenshot=a.png");
  // A unit is 10 pixels, and nine letters of 0.6 em reach 2.7 units from the centre.
  assert.equal(rgbAt(await tab.download("lesson.png"), 80 + 27 + 15, 40), RED);
});

test("a scene with no text has neither the font nor HarfBuzz", () => {
  const code = readFileSync(join(built, "shapes.wasm"));
  assert.ok(!code.includes("DejaVu"));
  // HarfBuzz would add over 100 KB.
  assert.ok(gzipSync(code).length < 193_600, `${gzipSync(code).length} bytes`);
});

test("an app that exits gives the page its code and leaves its last frame", async (t) => {
  const tab = await openDrawn(t, "probe.html");
  await tab.page.keyboard.press("KeyQ");
  assert.equal(await tab.exitCode(), 3);
  await tab.frames(3);
  await tab.shows(5, 5, BLUE);
});

test("without WebGPU the page says so", async (t) => {
  const tab = await open(t, "probe.html", { script: () => Reflect.deleteProperty(Navigator.prototype, "gpu") });
  assert.match(await tab.page.getByRole("alert").innerText(), /this browser has no WebGPU/);
  assert.equal((await tab.complains(/no WebGPU/)).length, 1);
  await tab.picture("no-webgpu.png");
});

test("a canvas that has a 2D context is refused", async (t) => {
  const script = () => addEventListener("DOMContentLoaded", () => document.querySelector("canvas")?.getContext("2d"));
  const tab = await open(t, "embedded.html?selector=canvas", { script });
  assert.match(await tab.page.getByRole("alert").innerText(), /already has a 2D or WebGL context/);
  await tab.complains(/already has/);
});

test("after the device is lost the page says so", async (t) => {
  const tab = await openDrawn(t, "probe.html");
  await tab.page.evaluate(() => {
    document.querySelector("canvas")?.getContext("webgpu")?.getConfiguration()?.device.destroy();
  });
  assert.match(await tab.page.getByRole("alert").innerText(), /the GPU device was lost/);
  assert.equal(await tab.exitCode(), 1);
  await tab.complains(/device was lost/);
});

test("--help prints each option on a line of its own", async (t) => {
  const tab = await open(t, "probe.html?--help");
  await tab.prints(/^ {2}--size WxH .* \(\d+x\d+\)$/);
  await tab.prints(/^ {2}--fps N .* \(60\)$/);
  await tab.prints(/^ {2}--help /);
  assert.equal(tab.lines.lastIndexOf(""), 1, `only the usage line has a blank one after it:\n${tab.lines.join("\n")}`);
});

test("a bad flag, or one that a browser cannot serve, is shown", async (t) => {
  for (const [flag, message] of /** @type {const} */ ([["--bogus", /--bogus/], ["--record=a.mp4", /cannot record/]])) {
    const tab = await open(t, `probe.html?${flag}`);
    assert.match(await tab.page.getByRole("alert").innerText(), message);
    await tab.complains(message);
  }
});
