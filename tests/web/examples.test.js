// Each example in a browser, beside its native headless frame.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { serve, site, until } from "./browser.js";
import { SIZE, difference, momentOf, nativeFrame, viewport } from "./frames.js";

const open = serve(site);
const examples = readdirSync(site)
  .filter((file) => file.endsWith(".wasm"))
  .map((file) => file.slice(0, -".wasm".length));

/** The examples that only print, and their last line. @type {Record<string, string>} */
const PRINTERS = {
  waves: "wave 3 cleared",
  squares: "sum 5559680",
  tanks: "loaded 2 entities: the long gun is on red",
};

for (const name of examples.filter((name) => !PRINTERS[name])) {
  test(`${name} draws its native frame when time runs in fixed steps`, async (t) => {
    const flags = momentOf(name);
    const native = nativeFrame(name, flags, `${name}-native.png`);
    assert.ok(new Set(native.data).size > 3, "the native frame is blank");
    const tab = await open(t, `${name}.html?--headless&${SIZE}&--screenshot=last.png&${flags.join("&")}`);
    assert.equal(difference(await tab.download(`${name}-web.png`), native), undefined);
  });

  test(`${name} shows its first native frame on the page while the clock stands still`, async (t) => {
    const native = nativeFrame(name, ["--frames=1"], `${name}-first.png`);
    // A page that is to save a screenshot shows no bar.
    const tab = await open(t, `${name}.html?--screenshot=x.png`, { viewport, script: () => (performance.now = () => 1000) });
    /** @type {string | undefined} */
    let last;
    await until(
      async () => tab.problems.length || !(last = difference(await tab.picture(`${name}-page.png`), native)),
      () => String(last),
    );
  });
}

for (const [name, line] of Object.entries(PRINTERS)) {
  test(`${name} prints "${line}"`, async (t) => {
    const tab = await open(t, `${name}.html`);
    await tab.prints(line);
    assert.equal(await tab.exitCode(), 0);
    assert.ok((await tab.page.locator("pre").innerText()).includes(line));
  });
}

test("the index describes and links every example", async (t) => {
  const tab = await open(t, "index.html", { viewport: { width: 900, height: 800 } });
  await tab.page.waitForLoadState();
  assert.deepEqual((await tab.page.getByRole("link").allInnerTexts()).sort(), examples.sort());
  for (const summary of await tab.page.locator("dd").allInnerTexts()) assert.match(summary, /\w.*\.$/);
  await tab.picture("index.png");
});
