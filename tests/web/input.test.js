// Key repeat, the clipboard and gamepads in a page.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root, serve, until } from "./browser.js";
import { buildProject } from "./install.js";

const openPage = serve(buildProject("tests/web/project", "project", ["-DCMAKE_BUILD_TYPE=MinSizeRel"]));

/** @type {(t: import("node:test").TestContext, options?: import("./browser.js").TabOptions) => ReturnType<typeof openPage>} */
async function open(t, options) {
  const tab = await openPage(t, "input.html", options);
  await tab.prints("started");
  return tab;
}

const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

const header = readFileSync(join(root, "include/talus/gamepad.h"), "utf8");
const controls = Object.fromEntries([...header.matchAll(/TL_GAMEPAD_(\w+) = (\d+)/g)].map((match) => match.slice(1)));

test("a held key repeats, and is pressed once", async (t) => {
  const tab = await open(t);
  for (let i = 0; i < 3; i++) await tab.page.keyboard.down("ArrowLeft");
  await tab.page.keyboard.up("ArrowLeft");
  await tab.prints("left released");
  assert.deepEqual(tab.lines, ["left pressed", "left repeated", "left repeated"]);
});

test("the shortcuts paste, and type nothing", async (t) => {
  const tab = await open(t, CLIPBOARD);
  await tab.page.evaluate(() => navigator.clipboard.writeText("café\r\nau lait"));
  for (const shortcut of ["ControlOrMeta+v", "Shift+Insert"]) {
    await tab.page.keyboard.press(shortcut);
    await tab.prints("pasted 13 bytes: café");
    await tab.prints("au lait");
  }
  assert.deepEqual(tab.lines, []);
});

test("a paste into the page's own field is left to it", async (t) => {
  const tab = await open(t, CLIPBOARD);
  await tab.page.evaluate(async () => {
    await navigator.clipboard.writeText("private");
    document.body.appendChild(document.createElement("textarea")).focus();
  });
  await tab.page.keyboard.press("ControlOrMeta+v");
  await tab.frames(3);
  assert.equal(await tab.page.locator("textarea").inputValue(), "private");
  assert.deepEqual(tab.lines, []);
});

test("the app copies, and asks for a long paste", async (t) => {
  const tab = await open(t, CLIPBOARD);
  await tab.page.keyboard.press("c");
  await until(
    async () => (await tab.page.evaluate(() => navigator.clipboard.readText())) === "π = <b>3.14</b>",
    () => "nothing was copied",
  );
  await tab.page.evaluate(() => navigator.clipboard.writeText("é".repeat(1_000_000)));
  await tab.page.keyboard.press("p");
  await tab.prints(`pasted 2000000 bytes: ${"é".repeat(10)}`);
});

test("a page that is refused the clipboard and gamepads goes on", async (t) => {
  const script = () => {
    const refusal = new DOMException("refused", "NotAllowedError");
    navigator.clipboard.readText = () => Promise.reject(refusal);
    navigator.getGamepads = () => {
      throw refusal;
    };
  };
  const tab = await open(t, { script });
  await tab.page.keyboard.press("p");
  await tab.prints("typed p");
  await tab.frames(3);
  await tab.page.keyboard.press("ArrowLeft");
  await tab.prints("left released");
});

/**
 * Shows the page these pads, by their index.
 * @param {{ page: import("playwright-core").Page }} tab
 * @param {any[]} pads
 */
function plug(tab, pads) {
  return tab.page.evaluate((pads) => void (navigator.getGamepads = () => pads), pads);
}

function pad({ id = "Pad", mapping = "standard", axes = [0, 0, 0, 0], values = /** @type {Record<number, number>} */ ({}) } = {}) {
  const buttons = Array.from({ length: 17 }, (_, i) => ({ value: values[i] ?? 0, pressed: values[i] === 1 }));
  return { id, mapping, axes, buttons, connected: true };
}

test("each control of the standard gamepad has its name", async (t) => {
  const tab = await open(t);
  const layout = [
    ...["SOUTH", "EAST", "WEST", "NORTH", "LEFT_BUMPER", "RIGHT_BUMPER", "LEFT_TRIGGER", "RIGHT_TRIGGER"],
    ...["BACK", "START", "LEFT_STICK", "RIGHT_STICK", "UP", "DOWN", "LEFT", "RIGHT", "GUIDE"],
  ];
  for (const [index, name] of layout.entries()) {
    await plug(tab, [pad({ values: { [index]: 1 } })]);
    const control = controls[name];
    await tab.prints(name.endsWith("TRIGGER") ? `pad 0 axis ${control} at 100%` : `pad 0 pressed ${control}`);
  }
  await plug(tab, [pad({ axes: [0.25, -0.5, 0.75, -1] })]);
  for (const [name, percent] of Object.entries({ LEFT_X: 25, LEFT_Y: -50, RIGHT_X: 75, RIGHT_Y: -100 })) {
    await tab.prints(`pad 0 axis ${controls[name]} at ${percent}%`);
  }
});

test("gamepads take the lowest number, and keep it", async (t) => {
  const tab = await open(t);
  const wheel = pad({ id: "Wheel", mapping: "" });
  await plug(tab, [wheel, null, pad({ id: "First", values: { 0: 1 } })]);
  await tab.prints("pad 0 is First");
  await plug(tab, [wheel, pad({ id: "Second" }), pad({ id: "First", values: { 0: 1 } })]);
  await tab.prints("pad 1 is Second");
  await plug(tab, [wheel, pad({ id: "Second", values: { 9: 1 } }), null]);
  await tab.prints(`pad 0 released ${controls.SOUTH}`);
  await tab.prints("pad 0 left");
  await tab.prints(`pad 1 pressed ${controls.START}`);
});
