// The native frames that a browser's are held to.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { output, root, run, site } from "./browser.js";

export const viewport = { width: 640, height: 360 };
export const SIZE = `--size=${viewport.width}x${viewport.height}`;

/** When to compare those that start out empty. @type {Record<string, string[]>} */
const MOMENTS = {
  derivation: ["--fps=10", "--from=7.9", "--frames=80"],
  explainer: ["--fps=10", "--from=5.9", "--frames=60"],
  fourier: ["--fps=10", "--from=5.9", "--frames=60"],
  lesson: ["--fps=2", "--from=4.5", "--frames=10"],
  showpiece: ["--fps=2", "--from=24.5", "--frames=50"],
  particles: ["--fps=20", "--frames=20"],
};

/** The flags that end an example on a frame worth comparing. @param {string} name */
export const momentOf = (name) => MOMENTS[name] ?? ["--fps=2", "--frames=2"];

/** @type {(name: string, flags: string[], file: string) => PNG} */
export function nativeFrame(name, flags, file) {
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
export function difference(found, native) {
  if (found.width !== native.width || found.height !== native.height) return `${found.width}x${found.height}`;
  const expected = halved(native);
  const apart = halved(found).map((value, i) => Math.abs(value - expected[i]));
  const mean = apart.reduce((sum, value) => sum + value) / apart.length;
  const share = apart.filter((value) => value > 32).length / apart.length;
  const alike = mean <= 1 && share <= 0.002;
  return alike ? undefined : `channels differ by ${mean} on average, and ${share} of them by over 32`;
}
