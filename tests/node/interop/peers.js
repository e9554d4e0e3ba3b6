// The other two implementations: the core built natively, and docs/internals/bloomery.py.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { root } from "../../../scripts/process.js";
import { buildNative } from "../../support/native-build.js";

export const hex = (bytes) => Buffer.from(bytes).toString("hex");
export const fromHex = (text) => Uint8Array.from(Buffer.from(text, "hex"));

const OUTPUT = { encoding: "utf8", maxBuffer: 2 ** 28 };

function word(value) {
  if (Array.isArray(value)) return [value.length, ...value.map(word)].join(" ");
  return ArrayBuffer.isView(value) ? `x${hex(value)}` : String(value);
}

let tool;

/** Runs commands of tool.cpp, each an array, and returns their results in hex. */
export function native(...commands) {
  tool ??= join(buildNative("interop_tool"), "interop_tool");
  const input = commands.map((command) => command.map(word).join(" ")).join("\n");
  return execFileSync(tool, { input, ...OUTPUT })
    .split("\n")
    .slice(0, -1);
}

/** The command of tool.cpp for the options of the package. */
export const settings = (options) => [
  "settings",
  options.hash === "xxh64" ? 2 : 1,
  ["exact", "text", "caseless"].indexOf(options.keyRule ?? "exact"),
  options.salt ?? new Uint8Array(16),
  options.capacity ?? 0,
  options.falsePositiveRate ?? 0,
];

/** Runs a command of driver.py for each job, and returns the results. */
export function python(command, jobs) {
  const driver = join(root, "tests/node/interop/driver.py");
  const env = { ...process.env, PYTHONPATH: join(root, "docs/internals") };
  const input = JSON.stringify(jobs);
  return JSON.parse(execFileSync("python3", ["-B", driver, command], { input, env, ...OUTPUT }));
}

export const SALT = Uint8Array.from({ length: 16 }, (_, i) => 240 - i);

/** Distinct keys, mostly short; some reach past two BLAKE2b blocks. */
export const keys = (series, length) =>
  Array.from({ length }, (_, i) =>
    Uint8Array.from(Buffer.from(`${series}${i}`.padEnd(i % 9 === 1 ? i % 301 : 0, "é"), "latin1")),
  );
