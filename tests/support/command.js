// Runs the built command as a user does, in a scratch folder that each test gets afresh.
import { spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { BloomFilter, KeyBatch } from "bloomery";
import { buildFilter } from "../../dist/node.js";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const CLI = join(ROOT, "dist/cli.js");

let folder;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "bloomery-test-"));
});
afterEach(() => rmSync(folder, { recursive: true }));

export const pathOf = (name) => resolve(folder, name);
export const read = (name) => readFileSync(pathOf(name));
export const namesIn = (name = ".") => readdirSync(pathOf(name)).sort();

export function write(name, content) {
  mkdirSync(dirname(pathOf(name)), { recursive: true });
  writeFileSync(pathOf(name), content);
  return name;
}

/** Starts the command. `args` is an array, or a string to split at its spaces. */
export function start(args, options = {}) {
  const words = typeof args === "string" ? args.split(" ").filter(Boolean) : args;
  const child = spawn(process.execPath, [CLI, ...words], { cwd: folder, ...options });
  const [out, err] = [[], []];
  child.stdin?.on("error", () => {}); // The command may stop before it has read everything.
  child.stdout?.on("data", (piece) => out.push(piece));
  child.stderr.on("data", (piece) => err.push(piece));
  const done = new Promise((resolve) => child.on("close", resolve)).then((status) => {
    const output = Buffer.concat(out);
    return { status, output, stdout: String(output), stderr: String(Buffer.concat(err)) };
  });
  return { child, done };
}

export function run(args, input = "", options = {}) {
  const { child, done } = start(args, options);
  child.stdin.end(input);
  return done;
}

/** The JSON report of a run that must succeed. */
export async function report(args, input) {
  const result = await run(
    typeof args === "string" ? `${args} --json` : [...args, "--json"],
    input,
  );
  expect(result).toMatchObject({ status: 0 });
  return JSON.parse(result.stdout);
}

/** The message of a run that must stop with status 2 and one line: no stack trace, no report. */
export async function refusal(args, input) {
  const { status, stdout, stderr } = await run(args, input);
  const message = stderr.replace(/^bloomery: warning: .*\n/gm, "");
  expect({ status, stdout, message }).toEqual({
    status: 2,
    stdout: "",
    message: expect.stringMatching(/^bloomery: .*\n$/),
  });
  return message;
}

export const numbered = (prefix, count) =>
  Array.from({ length: count }, (_, i) => `${prefix}-${i}`);
export const asLines = (keys) => keys.map((key) => `${key}\n`).join("");

/** The Bloom file that the library makes of these distinct keys, with the command's defaults. */
export function bloomFile(keys, { stamp, ...settings } = {}) {
  const target = { capacity: keys.length, falsePositiveRate: 0.001, keyRule: "text", ...settings };
  const filter = BloomFilter.forCapacity(target);
  filter.addMany(KeyBatch.fromStrings(keys, target.keyRule));
  return Buffer.from(filter.serialize(stamp));
}

/** Words as a shell splits them, for simple text: only single quotes are special. */
export const wordsOf = (text) =>
  (text.match(/'[^']*'|\S+/g) ?? []).map((word) => word.replace(/^'(.*)'$/, "$1"));

/** Gives the arguments of `bloomery build` to `buildFilter`, which saves starting a process. */
export function buildHere(args, fix) {
  const [lists, options] = [[], {}];
  let name;
  for (const word of wordsOf(args)) {
    if (word.startsWith("--")) {
      name = word.slice(2).replace(/-(.)/g, (_, letter) => letter.toUpperCase());
      options[name] = true;
    } else if (name) options[name] = /^(exclude|allow|output)$/.test(name) ? pathOf(word) : word;
    else lists.push(pathOf(word));
  }
  return buildFilter(lists, { ...options, ...fix });
}

/** The error of a `buildHere` that must fail. */
export async function errorOf(args) {
  const error = await buildHere(args).then(
    () => undefined,
    (error) => error,
  );
  expect(error).toMatchObject({ name: "FilterError", code: expect.any(String) });
  return error;
}

/** Builds a list, checks that the file holds `keys` and no others, and gives the warnings. */
export async function expectKeys(args, keys, { input, rule = "text" } = {}) {
  const flags = `--keys ${rule} --hash xxh64 --rate 0.01`; // the quickest to measure
  const all = `${args} ${flags} --output out`;
  const { warnings } =
    input === undefined ? (await buildHere(all)).report : await report(`build ${all}`, input);
  expect(read("out")).toEqual(
    bloomFile(keys, { hash: "xxh64", keyRule: rule, falsePositiveRate: 0.01 }),
  );
  return warnings;
}

/** Checks that a list is refused with this message, and that nothing is written. */
export async function expectRefused(args, message, input) {
  const all = `${args} --output refused`;
  expect(
    input === undefined ? (await errorOf(all)).message : await refusal(`build ${all}`, input),
  ).toMatch(message);
  expect(namesIn()).not.toContain("refused");
}
