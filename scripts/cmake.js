// Configures and builds the one CMake project, each configuration in a folder under build/.
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { condaPrefix } from "./conda.js";
import { root, run, SetupError, which } from "./process.js";

/**
 * A program from the PATH, else from conda-forge.
 * @param {string} name
 * @param {string} version
 * @returns {string}
 */
function tool(name, version) {
  const found = which(name);
  if (found) return found;
  const prefix = condaPrefix(name, version);
  if (!prefix) throw new SetupError(`Building needs ${name}. Install it, or install micromamba.`);
  return join(prefix, "bin", name);
}

/**
 * Builds `targets` (all of them, if empty) and returns the build folder.
 * @param {string} name
 * @param {string[]} definitions
 * @param {string[]} [targets]
 * @param {import("./emscripten.js").Toolchain} [toolchain] The host's compiler if left out.
 * @returns {string}
 */
export function cmakeBuild(name, definitions, targets = [], toolchain) {
  const folder = join(root, "build", name);
  const cmake = tool("cmake", "3.31");
  const options = { env: toolchain?.env ?? process.env };
  const configure = [
    ...(toolchain ? [toolchain.emcmake] : []),
    ...[cmake, "-S", root, "-B", folder, "-G", "Ninja"],
    `-DCMAKE_MAKE_PROGRAM=${tool("ninja", "1")}`,
    ...definitions,
  ];
  const marker = join(folder, ".configured");
  if (!existsSync(marker) || readFileSync(marker, "utf8") !== configure.join("\n")) {
    rmSync(folder, { recursive: true, force: true });
    run(configure[0], configure.slice(1), options);
    writeFileSync(marker, configure.join("\n"));
  }
  run(cmake, ["--build", folder, ...targets.flatMap((target) => ["--target", target])], options);
  return folder;
}
