// Headless Chromium and a server on localhost, for one file of tests.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";
import { PNG } from "pngjs";

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const site = join(root, "build/web");
/** Where the tests leave their pictures and builds. */
export const output = join(root, "build/web-tests");
mkdirSync(output, { recursive: true });

/** In seconds in the environment. Software WebGPU takes several over one frame of the swarm. */
export const PATIENCE = Number(process.env.TEST_PATIENCE ?? 180) * 1000;

// With any of these left out, readback still works but the device is lost at the first present.
const SOFTWARE_WEBGPU = [
  "--enable-unsafe-webgpu",
  "--enable-features=Vulkan",
  "--use-vulkan=swiftshader",
  "--use-angle=swiftshader",
];

/** @type {(program: string, args: string[], options?: import("node:child_process").SpawnSyncOptions) => string} */
export function run(program, args, options) {
  const { status, stdout, stderr, error } = spawnSync(program, args, options);
  assert.equal(status, 0, `${program} ${args.join(" ")}\n${error ?? ""}${stdout}${stderr}`);
  return String(stdout);
}

/**
 * Waits until `probe` gives something, and returns that.
 * @template T
 * @param {() => T | Promise<T>} probe
 * @param {() => string} describe What to say if it never does.
 */
export async function until(probe, describe) {
  for (const deadline = Date.now() + PATIENCE; Date.now() < deadline; ) {
    const found = await probe();
    if (found) return found;
    await new Promise((resume) => setTimeout(resume, 50));
  }
  assert.fail(describe());
}

/** @type {(image: PNG, x: number, y: number) => number} */
export const rgbAt = (image, x, y) => image.data.readUIntBE((y * image.width + x) * 4, 3);

/** A page, and what it has logged. */
export class Tab {
  /** @type {string[]} */
  lines = [];
  /** Errors and warnings, which fail the test unless it takes them. @type {string[]} */
  problems = [];
  /** @type {import("playwright-core").Download[]} */
  downloads = [];

  /** @param {import("playwright-core").Page} page */
  constructor(page) {
    this.page = page;
    page.setDefaultTimeout(PATIENCE);
    page.on("download", (download) => this.downloads.push(download));
    page.on("pageerror", (error) => this.problems.push(String(error)));
    page.on("console", (message) => (message.type() === "log" ? this.lines : this.problems).push(message.text()));
  }

  /**
   * Waits for a printed line, and forgets it.
   * @param {string | RegExp} wanted
   */
  async prints(wanted) {
    const matches = (/** @type {string} */ line) => (typeof wanted === "string" ? line === wanted : wanted.test(line));
    const line = await until(
      () => this.lines.find(matches),
      () => `no line "${wanted}" in:\n${[...this.lines, ...this.problems].join("\n")}`,
    );
    this.lines.splice(this.lines.indexOf(line), 1);
    return line;
  }

  /**
   * Waits for an error, and returns all that there were.
   * @param {RegExp} wanted
   */
  async complains(wanted) {
    await until(
      () => this.problems.some((problem) => wanted.test(problem)),
      () => `no error ${wanted} in:\n${this.problems.join("\n")}`,
    );
    return this.problems.splice(0);
  }

  async exitCode() {
    return Number(await this.page.locator("body[data-exit-code]").getAttribute("data-exit-code"));
  }

  /**
   * Waits for the app to end well, and gives the picture that it saved.
   * @param {string} name Keeps it under this name.
   */
  async download(name) {
    assert.equal(await this.exitCode(), 0, this.problems.join("\n"));
    const download = await until(
      () => this.downloads.shift(),
      () => "nothing was downloaded",
    );
    await download.saveAs(join(output, name));
    return PNG.sync.read(readFileSync(join(output, name)));
  }

  /** @param {number} count */
  async frames(count) {
    for (let i = 0; i < count; i++) await this.page.evaluate(() => new Promise(requestAnimationFrame));
  }

  /**
   * What the user sees.
   * @param {string} [name] Keeps it under this name.
   */
  async picture(name) {
    return PNG.sync.read(await this.page.screenshot({ path: name && join(output, name) }));
  }

  /** @type {(x: number, y: number, rgb: number) => Promise<void>} */
  async shows(x, y, rgb) {
    let seen = 0;
    await until(
      async () => (seen = rgbAt(await this.picture(), x, y)) === rgb,
      () => `pixel (${x}, ${y}) stayed ${seen.toString(16)}, not ${rgb.toString(16)}\n${this.problems.join("\n")}`,
    );
  }
}

/**
 * Serves a folder while this file's tests run, and gives the function that makes the URL of a page.
 * @param {string} folder
 */
export function host(folder) {
  /** @type {import("node:child_process").ChildProcess} */
  let server;
  let origin = "";

  before(async () => {
    const started = spawn(join(root, "scripts/serve"), [folder, "0"], { stdio: ["ignore", "pipe", "ignore"] });
    server = started;
    const [banner] = await once(started.stdout, "data");
    origin = String(banner).match(/http:\/\/127\.0\.0\.1:\d+/)?.[0] ?? assert.fail(String(banner));
  });
  after(() => server?.kill());
  return (/** @type {string} */ path) => `${origin}/${path}`;
}

/** @typedef {import("playwright-core").BrowserContextOptions & { script?: () => void }} TabOptions */

/**
 * Hosts a folder, and gives the function that opens one of its pages in Chromium.
 * @param {string} folder
 */
export function serve(folder) {
  const urlOf = host(folder);
  /** @type {import("playwright-core").Browser} */
  let browser;

  before(async () => {
    const executablePath = process.env.CHROMIUM ?? run("which", ["chromium"]).trim();
    browser = await chromium.launch({ executablePath, args: SOFTWARE_WEBGPU });
  });
  after(() => browser?.close());

  /** @type {(test: import("node:test").TestContext, path: string, options?: TabOptions) => Promise<Tab>} */
  return async (test, path, { script, ...options } = {}) => {
    const tab = new Tab(await browser.newPage({ viewport: { width: 320, height: 180 }, ...options }));
    test.after(async () => {
      await tab.page.context().close();
      assert.deepEqual(tab.problems, []);
    });
    if (script) await tab.page.addInitScript(script);
    await tab.page.goto(urlOf(path), { waitUntil: "commit" });
    return tab;
  };
}
