// npm run bench [-- --engines node,chromium,firefox --only "ids 100k,loading" --rounds 15]
import { buildSync } from "esbuild";
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { cmakeBuild } from "../../scripts/cmake.js";
import { root } from "../../scripts/process.js";
import { bundleWithCore } from "../../scripts/bundles.js";
import { engines } from "./engines.js";
import { keyLists, queryIndices, range } from "./keys.js";
import { ratios, table, times } from "./report.js";
import { bundleOf } from "./size.js";
import { summarize } from "./timing.js";

const { values } = parseArgs({
  options: {
    engines: { type: "string", default: Object.keys(engines).join() },
    only: { type: "string" },
    rounds: { type: "string", default: "15" },
  },
});
const options = { only: values.only?.split(","), rounds: Number(values.rounds) };
const folder = join(root, "build/bench");

async function prepare() {
  mkdirSync(folder, { recursive: true });
  const definitions = ["-DCMAKE_CXX_FLAGS=-DBLOOMERY_REFERENCE_HASH"];
  cmakeBuild("reference-hash", definitions, [], findEmscripten());
  await bundleWithCore("reference-hash", join(folder, "reference.js"));
  buildSync({
    entryPoints: [join(root, "tests/bench/suite.js")],
    outfile: join(folder, "suite.js"),
    alias: { "bloomery-reference-hash": join(folder, "reference.js") },
    bundle: true,
    format: "esm",
    define: { global: "globalThis" },
    inject: [join(root, "tests/bench/buffer.js")],
  });
  writeFileSync(join(folder, "small.js"), bundleOf("{ BloomFilter, utf8 }").contents);
}

function runNative() {
  const release = ["-DBLOOMERY_BENCH=ON", "-DCMAKE_BUILD_TYPE=Release"];
  const program = join(cmakeBuild("native-bench", release), "bench");
  const queries = queryIndices(100_000, 100_000);
  const files = [range(0, 100_000), queries].map((indices, i) => {
    const path = join(folder, `keys-${i}.txt`);
    writeFileSync(path, indices.map(keyLists().ids).join("\n"));
    return path;
  });
  const lines = String(execFileSync(program, [...files, String(options.rounds)])).trim();
  const rounds = lines.split("\n").map((line) => JSON.parse(line));
  const members = queries.filter((index) => index >= 0).length;
  if (rounds.some(({ matches }) => matches < members || matches > 1.025 * members)) {
    throw new Error("the native core gave wrong answers");
  }
  const results = {};
  for (const hash of ["xxh64", "blake2b"]) {
    for (const verb of ["add", "query"]) {
      const samples = rounds.filter((round) => round.hash === hash).map((round) => round[verb]);
      results[`${hash} native: ${verb}`] = summarize(samples);
    }
  }
  return results;
}

function footprint() {
  const script = ["--expose-gc", join(root, "tests/bench/memory.js")];
  const ask = (...args) => JSON.parse(execFileSync(process.execPath, [...script, ...args]));
  const sizes = [
    ["{ BloomFilter, utf8 }", "bloomery"],
    ["*", "bloomery"],
    ["{ BloomFilter, utf8 }", "bloomery/no-wasm"],
  ].map(([names, entry]) => [
    `\`${names}\` from \`${entry}\`, gzipped bytes`,
    bundleOf(names, entry).gzipped,
  ]);
  const memory = ask().map((job) => [`Memory ${job}`, ask(job).toFixed(1)]);
  return table(["Footprint", "Measured"], [...sizes, ...memory]);
}

await prepare();
const native = runNative();
const reports = {};
for (const name of values.engines.split(",")) {
  if (!(name in engines)) throw new Error(`--engines takes ${Object.keys(engines).join(", ")}`);
  console.error(`Running in ${name}`);
  reports[name] = await engines[name](folder, options);
}
console.log(`${cpus().length} cores of ${cpus()[0].model}; ${options.rounds} rounds\n`);
console.log([ratios(reports, native), times(reports, native)].join("\n"));
if (!options.only) console.log(footprint());
