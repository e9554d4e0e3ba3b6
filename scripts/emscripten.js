// Finds or installs the compiler: the PATH first, then conda-forge, then emsdk.
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { cached } from "./cache.js";
import { condaPrefix } from "./conda.js";
import { output, run, SetupError, which } from "./process.js";

/** The version that is installed, and the oldest that is taken from the PATH. */
const VERSION = "4.0.9";
// conda-forge pairs this Emscripten with Binaryen 117, which lacks a flag that -O3 passes.
const BINARYEN_VERSION = "121";

/** @typedef {{ emcmake: string, env: NodeJS.ProcessEnv }} Toolchain */

/**
 * The compiler in `bin`. Its environment is for the compiler alone: `bin` may hold another Node.
 * @param {string} bin
 * @param {NodeJS.ProcessEnv} [settings]
 * @returns {Toolchain}
 */
function toolchainIn(bin, settings) {
  const PATH = bin + delimiter + process.env.PATH;
  return { emcmake: join(bin, "emcmake"), env: { ...process.env, PATH, ...settings } };
}

/** @param {string} compiler */
function linksOptimized(compiler) {
  const cwd = mkdtempSync(join(tmpdir(), "bloomery-"));
  try {
    writeFileSync(join(cwd, "probe.cpp"), "int main() {}\n");
    return output(compiler, ["-O3", "probe.cpp", "-o", "probe.js"], { cwd }) !== undefined;
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

/** @returns {Toolchain | undefined} */
function fromPath() {
  const compiler = which("em++");
  if (!compiler) return undefined;
  const version = output(compiler, ["-dumpversion"])?.match(/\d+\.\d+\.\d+/)?.[0];
  console.error(`Checking ${compiler}`);
  const isRecent = (version ?? "").localeCompare(VERSION, "en", { numeric: true }) >= 0;
  if (isRecent && linksOptimized(compiler)) return toolchainIn(dirname(compiler));
  const fault = isRecent ? "it cannot link at -O3" : `it is older than version ${VERSION}`;
  console.error(`Passing over ${compiler}: ${fault}`);
  return undefined;
}

/** @returns {Toolchain | undefined} */
function fromConda() {
  const emscripten = condaPrefix("emscripten", VERSION);
  const binaryen = emscripten && condaPrefix("binaryen", BINARYEN_VERSION);
  if (!emscripten || !binaryen) return undefined;
  return toolchainIn(join(emscripten, "bin"), { EM_BINARYEN_ROOT: binaryen });
}

/** @returns {Toolchain} */
function fromEmsdk() {
  const sdk = cached(`emsdk-${VERSION}`, (folder) => {
    const repository = "https://github.com/emscripten-core/emsdk.git";
    run("git", ["clone", "--depth=1", "--branch", VERSION, repository, folder]);
    run(join(folder, "emsdk"), ["install", VERSION]);
    run(join(folder, "emsdk"), ["activate", VERSION]);
  });
  return toolchainIn(join(sdk, "upstream", "emscripten"), { EM_CONFIG: join(sdk, ".emscripten") });
}

/** @returns {Toolchain} */
export function findEmscripten() {
  try {
    return fromPath() ?? fromConda() ?? fromEmsdk();
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    throw new SetupError(
      `${error.message}\nBuilding needs Emscripten ${VERSION} or later. Put its em++ on the PATH, or ` +
        "install micromamba, mamba or conda, with access to conda-forge, and run this again.",
    );
  }
}
