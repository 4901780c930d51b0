// What a visitor downloads: WebAssembly and JavaScript together, gzipped.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root, site } from "./browser.js";

const cache = readFileSync(join(root, "build/wasm/CMakeCache.txt"), "utf8");
const font = readFileSync(cache.match(/^TALUS_DEFAULT_FONT:\w+=(.*)$/m)?.[1] ?? assert.fail("no default font"));

/** Not by Node's zlib, whose results vary with its version. @type {(bytes: Buffer) => number} */
const zipped = (input) => execFileSync("gzip", ["-9n"], { input }).length;
/** @type {(name: string) => Buffer[]} */
const files = (name) => ["wasm", "js"].map((type) => readFileSync(join(site, `${name}.${type}`)));
/** @type {(name: string) => number} */
const download = (name) => files(name).reduce((sum, file) => sum + zipped(file), 0);
/** @type {(name: string) => boolean} */
const hasFont = (name) => files(name)[0].includes("DejaVu");

test("the triangle takes at most 100 KB", (t) => {
  t.diagnostic(`${download("triangle")} bytes`);
  assert.ok(download("triangle") <= 100_000);
});

test("the explainer takes at most 400 KB without its font", (t) => {
  const size = download("explainer") - zipped(font);
  t.diagnostic(`${size} bytes, and ${zipped(font)} for the font`);
  assert.ok(hasFont("explainer") && size <= 400_000);
});
