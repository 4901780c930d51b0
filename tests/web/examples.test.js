// Each example in a browser, beside its native headless frame.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { PNG } from "pngjs";
import { output, root, run, serve, site, until } from "./browser.js";

const open = serve(site);
const examples = readdirSync(site)
  .filter((file) => file.endsWith(".wasm"))
  .map((file) => file.slice(0, -".wasm".length));

const viewport = { width: 640, height: 360 };
const SIZE = `--size=${viewport.width}x${viewport.height}`;

/** The examples that only print, and their last line. @type {Record<string, string>} */
const PRINTERS = { waves: "wave 3 cleared", squares: "sum 5559680" };
/** When to compare those that start out empty. @type {Record<string, string[]>} */
const MOMENTS = {
  explainer: ["--fps=10", "--from=5.9", "--frames=60"],
  fourier: ["--fps=10", "--from=5.9", "--frames=60"],
  particles: ["--fps=20", "--frames=20"],
};

/** @type {(name: string, flags: string[], file: string) => PNG} */
function nativeFrame(name, flags, file) {
  const program = join(root, "build/examples", name);
  run(program, ["--headless", SIZE, ...flags, "--screenshot", join(output, file)], { cwd: site });
  return PNG.sync.read(readFileSync(join(output, file)));
}

/**
 * The mean of each channel over each 2x2 pixels, since two rasterisers may put an edge on either side of one.
 * @param {PNG} image
 */
function halved({ width, data }) {
  const means = new Float32Array(data.length / 4);
  data.forEach((value, i) => {
    const [x, y] = [(i >> 2) % width, Math.floor((i >> 2) / width)];
    means[((y >> 1) * (width / 2) + (x >> 1)) * 4 + (i & 3)] += value / 4;
  });
  return means;
}

/**
 * Says how two frames differ, unless they are alike.
 * @type {(found: PNG, native: PNG) => string | undefined}
 */
function difference(found, native) {
  if (found.width !== native.width || found.height !== native.height) return `${found.width}x${found.height}`;
  const expected = halved(native);
  const apart = halved(found).map((value, i) => Math.abs(value - expected[i]));
  const mean = apart.reduce((sum, value) => sum + value) / apart.length;
  const share = apart.filter((value) => value > 32).length / apart.length;
  const alike = mean <= 1 && share <= 0.002;
  return alike ? undefined : `channels differ by ${mean} on average, and ${share} of them by over 32`;
}

for (const name of examples.filter((name) => !PRINTERS[name])) {
  test(`${name} draws its native frame when time runs in fixed steps`, async (t) => {
    const flags = MOMENTS[name] ?? ["--fps=2", "--frames=2"];
    const native = nativeFrame(name, flags, `${name}-native.png`);
    assert.ok(new Set(native.data).size > 3, "the native frame is blank");
    const tab = await open(t, `${name}.html?--headless&${SIZE}&--screenshot=last.png&${flags.join("&")}`);
    assert.equal(difference(await tab.download(`${name}-web.png`), native), undefined);
  });

  test(`${name} shows its first native frame on the page while the clock stands still`, async (t) => {
    const native = nativeFrame(name, ["--frames=1"], `${name}-first.png`);
    const tab = await open(t, `${name}.html`, { viewport, script: () => (performance.now = () => 1000) });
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
