// Some examples in Firefox, whose WebGPU shares no code with Chromium's, beside their native frames.
import assert from "node:assert/strict";
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { PNG } from "pngjs";
import { PATIENCE, host, output, site, until } from "./browser.js";
import { SOFTWARE_WEBGPU, launchFirefox } from "./firefox.js";
import { SIZE, difference, momentOf, nativeFrame, viewport } from "./frames.js";
import { buildProject } from "./install.js";

const project = buildProject("tests/web/project", "project", ["-DCMAKE_BUILD_TYPE=MinSizeRel"]);
const inProject = host(project);
const inSite = host(site);
const downloads = join(output, "firefox");
rmSync(downloads, { recursive: true, force: true });

/** @type {import("puppeteer-core").Browser} */
let firefox;
before(async () => {
  const saving = { "browser.download.folderList": 2, "browser.download.dir": downloads };
  firefox = await launchFirefox({ ...SOFTWARE_WEBGPU, ...saving });
});
after(() => firefox?.close());

/**
 * Opens a page, and gives it with the errors and warnings that it logs.
 * @param {import("puppeteer-core").Browser} browser
 * @param {string} url
 * @param {() => void} [script] Runs before the page's own.
 */
async function open(browser, url, script) {
  const page = await browser.newPage();
  /** @type {string[]} */
  const problems = [];
  page.setDefaultTimeout(PATIENCE);
  page.on("pageerror", (error) => problems.push(String(error)));
  page.on("console", (message) => message.type() === "log" || problems.push(message.text()));
  await page.setViewport(viewport);
  if (script) await page.evaluateOnNewDocument(script);
  await page.goto(url);
  return { page, problems };
}

for (const name of ["triangle", "shadows"]) {
  test(`${name} shows its first native frame on a page in Firefox`, async (t) => {
    const native = nativeFrame(name, ["--frames=1"], `${name}-first.png`);
    const { page, problems } = await open(firefox, inSite(`${name}.html`), () => (performance.now = () => 1000));
    t.after(() => page.close());
    const path = /** @type {const} */ (`${join(output, name)}-firefox.png`);
    const picture = async () => PNG.sync.read(Buffer.from(await page.screenshot({ path })));
    /** @type {string | undefined} */
    let last;
    await until(
      async () => problems.length || !(last = difference(await picture(), native)),
      () => String(last),
    );
    assert.deepEqual(problems, []);
  });
}

for (const name of ["particles", "explainer"]) {
  test(`${name} draws its native frame in Firefox when time runs in fixed steps`, async (t) => {
    const native = nativeFrame(name, momentOf(name), `${name}-native.png`);
    const flags = ["--headless", SIZE, `--screenshot=${name}.png`, ...momentOf(name)];
    const { page, problems } = await open(firefox, inSite(`${name}.html?${flags.join("&")}`));
    t.after(() => page.close());
    await page.waitForSelector("body[data-exit-code]");
    assert.deepEqual(problems, []);
    // Firefox holds the name with an empty file until the download is whole.
    const saved = join(downloads, `${name}.png`);
    await until(
      () => existsSync(saved) && readFileSync(saved).length,
      () => "nothing was downloaded",
    );
    assert.equal(difference(PNG.sync.read(readFileSync(saved)), native), undefined);
  });
}

test("a shader that Firefox rejects is reported with file and line, and without wgpu's drawing", async (t) => {
  const good = readFileSync(join(project, "assets/green.wgsl"), "utf8");
  writeFileSync(join(project, "assets/bad.wgsl"), good.replace("vec4f(0, 1, 0, 1)", "greenish"));
  const { page, problems } = await open(firefox, inProject("probe.html?shader&assets/bad.wgsl"));
  t.after(() => page.close());
  const error = await until(
    () => problems.find((problem) => problem.startsWith("talus: error:")),
    () => problems.join("\n"),
  );
  assert.match(error, /bad\.wgsl:5:\d+.*greenish/);
  assert.doesNotMatch(error, /[┌│]/);
});

test("where Firefox blocks the graphics driver, the page says that there is no adapter", async (t) => {
  const blocking = await launchFirefox({ "dom.webgpu.enabled": true, "gfx.blocklist.all": 1 });
  t.after(() => blocking.close());
  const { page } = await open(blocking, inSite("triangle.html"));
  const alert = await page.waitForSelector("[role=alert]");
  assert.match(String(await alert?.evaluate((element) => element.textContent)), /offers no WebGPU adapter/);
});
