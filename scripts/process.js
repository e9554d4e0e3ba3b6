// Running programs from the build scripts. Progress goes to standard error, which keeps
// `npm pack --json` readable.
import { spawnSync } from "node:child_process";
import { existsSync, statSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

/** @typedef {import("node:child_process").SpawnSyncOptions} Options */

export const root = fileURLToPath(new URL("..", import.meta.url));

/** A failure whose message is all that the developer needs. */
export class SetupError extends Error {}

/**
 * The path of the first of `names` that is on the PATH.
 * @param {...string} names
 * @returns {string | undefined}
 */
export function which(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  return names
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find((path) => existsSync(path) && statSync(path).isFile());
}

/**
 * Runs a program to its end, showing its output.
 * @param {string} program
 * @param {string[]} args
 * @param {Options} [options]
 */
export function run(program, args, options) {
  const { error, status, signal } = spawnSync(program, args, {
    stdio: ["ignore", 2, 2],
    ...options,
  });
  if (error) throw new SetupError(`Could not run ${program}: ${error.message}`);
  if (status !== 0) {
    throw new SetupError(`${[program, ...args].join(" ")} failed (${signal ?? `exit ${status}`})`);
  }
}

/**
 * What a program prints, or undefined if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {Options} [options]
 * @returns {string | undefined}
 */
export function output(program, args, options) {
  const { status, stdout } = spawnSync(program, args, options);
  return status === 0 ? String(stdout) : undefined;
}

/**
 * Runs npm, free of the flags that would undo it when an outer npm command passes them down.
 * @param {string[]} args
 * @param {Options} [options]
 */
export function npm(args, options) {
  run("npm", [...args, "--dry-run=false", "--global=false", "--json=false"], options);
}

/**
 * Runs a script's body; a SetupError ends it with the message alone.
 * @param {() => void | Promise<void>} body
 */
export async function task(body) {
  try {
    await body();
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    console.error(`\n${error.message}`);
    process.exitCode = 1;
  }
}
