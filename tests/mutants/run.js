// npm run test:mutants: plants each fault in a copy of the source, and expects tests to fail.
import { spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { root, run } from "../../scripts/process.js";
import { MUTANTS } from "./mutants.js";

const cwd = mkdtempSync(join(tmpdir(), "bloomery-mutant-"));
for (const name of [
  "cpp",
  "ts",
  "scripts",
  "tests",
  "CMakeLists.txt",
  "package.json",
  "jest.config.js",
]) {
  cpSync(join(root, name), join(cwd, name), { recursive: true });
}
symlinkSync(join(root, "node_modules"), join(cwd, "node_modules"));

const BUILD = `
  import { cmakeBuild } from "./scripts/cmake.js";
  import { findEmscripten } from "./scripts/emscripten.js";
  import { writeBundles } from "./scripts/bundles.js";
  cmakeBuild("wasm", ["-DBLOOMERY_MODULES=ON"], [], findEmscripten());
  await writeBundles();`;

/** How many of the named tests fail. A build that fails throws: it would prove nothing. */
function failures(tests) {
  run(process.execPath, ["--input-type=module", "-e", BUILD], {
    cwd,
    stdio: ["ignore", "ignore", "ignore"],
  });
  const outputFile = join(cwd, "result.json");
  rmSync(outputFile, { force: true });
  const args = [`tests/node/api/(${tests})\\.test`, "--json", "--outputFile", outputFile];
  spawnSync("npm", ["run", "jest", "--", ...args, "--selectProjects", "wasm"], {
    cwd,
    stdio: "ignore",
  });
  const { numFailedTests, numTotalTests } = JSON.parse(readFileSync(outputFile, "utf8"));
  if (numTotalTests === 0) throw new Error(`no test ran for ${tests}`);
  return numFailedTests;
}

try {
  if (failures(MUTANTS.map((mutant) => mutant[4]).join("|")) > 0) {
    throw new Error("the tests fail before any fault is planted");
  }
  let survivors = 0;
  for (const [fault, file, text, faulty, tests] of MUTANTS) {
    const path = join(cwd, file);
    const source = readFileSync(path, "utf8");
    if (source.split(text).length !== 2) throw new Error(`${file} must have ${text} just once`);
    writeFileSync(path, source.replace(text, faulty));
    const count = failures(tests);
    writeFileSync(path, source);
    if (count === 0) survivors++;
    console.log(`${count === 0 ? "UNNOTICED" : `${count} failing`}: ${fault}`);
  }
  console.log(`${MUTANTS.length - survivors} passed, ${survivors} failed`);
  process.exitCode = survivors === 0 ? 0 : 1;
} finally {
  rmSync(cwd, { recursive: true });
}
