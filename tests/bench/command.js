// How `bloomery build` scales: time at 1M and 10M lines of standard input, and peak memory.
//   node tests/bench/command.js [options for build, such as --kind static]
// Exits with 1 if the time is far from linear or the memory reaches 1 GB.
import { mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { runMetered } from "../support/metered.js";

const SIZES = [1_000_000, 10_000_000];
/** With its line end. Ten million of these are more than the memory allowed. */
const LINE_BYTES = 120;
const MOST_BYTES = 1e9;
/** Ten times the lines may take twice as long a line: they no longer fit the processor's cache. */
const WORST_RATIO = 20;

function* lines(count) {
  for (let start = 0; start < count; start += 1000) {
    const line = (_, i) =>
      `https://example.com/${start + i}/`.padEnd(LINE_BYTES - 1, "path/") + "\n";
    yield Array.from({ length: 1000 }, line).join("");
  }
}

async function build(count, output) {
  const run = await runMetered(
    ["build", "-", "-o", output, ...process.argv.slice(2)],
    lines(count),
  );
  if (run.report.keyCount !== count) throw new Error(`The build has ${run.report.keyCount} keys`);
  return run;
}

const folder = mkdtempSync(join(tmpdir(), "bloomery-bench-"));
try {
  console.log(`Node ${process.version}, ${cpus().length} cores of ${cpus()[0].model}`);
  const runs = [];
  for (const count of SIZES) {
    const run = await build(count, join(folder, "out.bloom"));
    runs.push(run);
    console.log(
      `${count.toLocaleString("en-US")} lines of ${LINE_BYTES} bytes: ${run.seconds.toFixed(1)} s, ` +
        `${run.cpuSeconds.toFixed(1)} s of processor time, peak ${Math.round(run.peakBytes / 1e6)} MB`,
    );
  }
  const [small, large] = runs;
  const ratio = large.cpuSeconds / small.cpuSeconds;
  console.log(`Ten times the lines took ${ratio.toFixed(1)} times the processor time.`);
  if (ratio > WORST_RATIO || large.peakBytes >= MOST_BYTES) {
    console.error(`Over the limit of ${WORST_RATIO} times, or of ${MOST_BYTES / 1e6} MB.`);
    process.exitCode = 1;
  }
} finally {
  rmSync(folder, { recursive: true });
}
