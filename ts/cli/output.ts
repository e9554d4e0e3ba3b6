// The -o option.
import { badOption } from "../node/errors.js";
import { checkOutput, isStandardOutput, replaceFile } from "../node/files.js";
import type { Option, Options } from "../node/options.js";
import { TEXT } from "../node/values.js";
import type { Terminal } from "./terminal.js";

export function outputOption(value: string): Option {
  return { short: "o", value, help: "the file to write, or - for standard output" };
}

/** The path after -o, checked before any long work. It may not be one of `inputs`. */
export function outputPath(args: Options, inputs: readonly string[] = []): string {
  const path = args.require("output", TEXT);
  if (!isSent(path)) checkOutput(path, inputs);
  else if (process.stdout.isTTY) {
    throw badOption(`-o ${path} would print a binary file to a terminal.`);
  }
  return path;
}

export async function writeOutput(path: string, bytes: Uint8Array, terminal: Terminal) {
  if (isSent(path)) await terminal.send(bytes);
  else replaceFile(path, bytes);
}

/** Whether the file goes to standard output, so that the report must not. */
function isSent(path: string): boolean {
  return path === "-" || isStandardOutput(path);
}
