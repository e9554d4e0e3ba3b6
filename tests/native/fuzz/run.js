// npm run test:fuzz                      a short run of each target, from a fixed seed
// npm run test:fuzz -- SECONDS [TARGET]  that long for each, going on from earlier such runs
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { cmakeBuild } from "../../../scripts/cmake.js";
import { run, SetupError, task } from "../../../scripts/process.js";
import { seeds } from "../../support/fuzz-seeds.js";

const SHORT_RUN = ["-seed=1", "-runs=50000", "-verbosity=0"];
// A 4 kB input that takes more time or memory than this is a finding.
const BOUNDS = ["-max_len=4096", "-timeout=20", "-malloc_limit_mb=16"];

await task(() => {
  const [seconds, only] = process.argv.slice(2);
  const targets = Object.keys(seeds).filter((name) => name === (only ?? name));
  if (targets.length === 0 || !/^[1-9]\d*$/.test(seconds ?? "1")) {
    throw new SetupError("Usage: npm run test:fuzz -- [SECONDS [filter|patch|foreign]]");
  }
  const folder = cmakeBuild("fuzz", [
    "-DCMAKE_CXX_COMPILER=clang++",
    ...["TESTS", "SANITIZE", "FUZZ"].map((option) => `-DBLOOMERY_${option}=ON`),
  ]);
  for (const target of targets) {
    const corpus = join(folder, seconds ? "corpus" : "short-corpus", target);
    if (!seconds) rmSync(corpus, { recursive: true, force: true });
    mkdirSync(corpus, { recursive: true });
    seeds[target]().forEach((seed, i) => writeFileSync(join(corpus, `seed-${i}`), seed));
    console.error(`Fuzzing the ${target} reader`);
    run(join(folder, `fuzz_${target}`), [
      ...(seconds ? [`-max_total_time=${seconds}`, "-use_value_profile=1"] : SHORT_RUN),
      ...BOUNDS,
      "-print_final_stats=1",
      `-artifact_prefix=${folder}/${target}-`,
      corpus,
    ]);
  }
});
