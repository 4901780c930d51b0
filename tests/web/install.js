// Builds projects as their users would: with emcmake, against an installed Talus.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { output, root, run } from "./browser.js";

const prefix = join(output, "installed");
rmSync(prefix, { recursive: true, force: true });
run("cmake", ["--install", join(root, "build"), "--prefix", prefix]);

/**
 * Returns the folder that it was built in.
 * @type {(source: string, name: string, options: string[]) => string}
 */
export function buildProject(source, name, options) {
  const built = join(output, name);
  const emcmake = run(join(root, "scripts/setup-web"), ["build"]).trim();
  const env = { TALUS_DEPS: join(root, ".deps"), ...process.env };
  const found = `-Dtalus_DIR=${prefix}/lib/cmake/talus`;
  run(emcmake, ["cmake", "-GNinja", "-S", join(root, source), "-B", built, found, ...options], { env });
  run("cmake", ["--build", built]);
  return built;
}
