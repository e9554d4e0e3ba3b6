import { spawn } from "node:child_process";
import { once } from "node:events";
import { text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { fileURLToPath } from "node:url";

const CLI = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));

/** Loaded into the command, to write what it used to descriptor 3 as it ends. */
const METER = `import { writeSync } from "node:fs";
process.on("exit", () => writeSync(3, JSON.stringify(process.resourceUsage())));`;

/** Runs the command on `input`, an iterable of text. Gives its JSON report, and what it used. */
export async function runMetered(args, input) {
  const meter = `data:text/javascript,${encodeURIComponent(METER)}`;
  const started = performance.now();
  const child = spawn(process.execPath, ["--import", meter, CLI, ...args, "--json"], {
    stdio: ["pipe", "pipe", "inherit", "pipe"],
  });
  const [[status], report, usage] = await Promise.all([
    once(child, "close"),
    text(child.stdout),
    text(child.stdio[3]),
    pipeline(input, child.stdin),
  ]);
  if (status !== 0) throw new Error(`bloomery ${args[0]} ended with status ${status}: ${report}`);
  const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(usage);
  return {
    report: JSON.parse(report),
    seconds: (performance.now() - started) / 1e3,
    cpuSeconds: (userCPUTime + systemCPUTime) / 1e6,
    peakBytes: maxRSS * 1024,
  };
}
