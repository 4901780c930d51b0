// The game in a browser: its menu, a save that outlives the page, and the inspector.
import assert from "node:assert/strict";
import { test } from "node:test";
import { serve, site, until } from "./browser.js";

const open = serve(site);
const CHOSEN = 0x2f6fb5;

/** @type {(tab: import("./browser.js").Tab, x: number, y: number) => Promise<void>} */
async function click(tab, x, y) {
  await tab.page.mouse.move(x, y);
  await tab.frames(3);
  await tab.page.mouse.click(x, y);
  await tab.frames(4);
}

/** @type {(tab: import("./browser.js").Tab, key: string) => Promise<string>} */
const stored = (tab, key) =>
  until(
    async () => (await tab.page.evaluate((name) => localStorage.getItem(name), key)) ?? "",
    () => `nothing was saved as ${key}: ${tab.problems}`,
  );

test("the game is saved from its menu, and edited and saved in the inspector", async (t) => {
  const tab = await open(t, "game.html?--save=slot", { viewport: { width: 640, height: 480 } });
  await tab.shows(320, 207, CHOSEN);
  await click(tab, 320, 220);
  for (const key of ["Escape", "ArrowDown", "Enter"]) {
    await tab.page.keyboard.press(key);
    await tab.frames(4);
  }
  assert.match(await stored(tab, "slot"), /"ship"/);

  await tab.page.reload();
  await tab.shows(320, 207, CHOSEN);
  await click(tab, 320, 258);
  await tab.page.keyboard.press("F1");
  await tab.frames(4);
  await click(tab, 230, 35); // Pause
  await click(tab, 228, 104); // Spawn
  await click(tab, 400, 304);
  await tab.page.keyboard.type(" one", { delay: 50 });
  await tab.frames(8);
  await click(tab, 230, 58); // Save
  await tab.picture("inspector.png");
  const world = await stored(tab, "save.json");
  assert.ok(world.includes('"ship"') && world.includes('"new one"'), world);
});
