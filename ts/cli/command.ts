// What a subcommand is, and the help that is made from it.
import { flagName } from "../diagnostics/message.js";
import { aligned } from "../diagnostics/wording.js";
import type { Parsed, Schema } from "../options/schema.js";
import { SWITCH } from "../options/values.js";
import type { Terminal } from "./terminal.js";

export const COMMON_OPTIONS = {
  json: { ...SWITCH, help: "print the report as JSON" },
  help: { ...SWITCH, short: "h", help: "show this help" },
} as const;

export interface Invocation<S extends Schema> {
  operands: string[];
  options: Parsed<S> & Parsed<typeof COMMON_OPTIONS>;
  /** Whether `--` was given. */
  isLiteral: boolean;
  terminal: Terminal;
}

export interface Command<S extends Schema = Schema, Report = object> {
  name: string;
  /** What follows the name in the usage line. */
  usage: string;
  summary: string;
  /** The fewest and the most operands. */
  operands: readonly [number, number];
  options: S;
  examples: readonly string[];
  /** Calls the job. If its report has `ok: false`, the exit status is 1. */
  run(invocation: Invocation<S>): Report | Promise<Report>;
  /** The report for people, in columns. Absent if `run` prints its own output. */
  rows?(report: Report, invocation: Invocation<S>): string[][];
}

/** Gives `run` and `rows` the types of the command's own options and report. */
export const command = <S extends Schema, R>(one: Command<S, R>) => one as unknown as Command;

const indented = (lines: readonly string[]) => lines.map((line) => `  ${line}`);

export function usageOf(command: Command): string {
  return `bloomery ${command.name} ${command.usage}`;
}

export function commandHelp(command: Command): string[] {
  const options: Schema = { ...command.options, ...COMMON_OPTIONS };
  const rows = Object.entries(options).flatMap(([name, { short, value, help, default: usual }]) => {
    const flag = `${short ? `-${short}, ` : ""}--${flagName(name)} ${value ?? ""}`.trimEnd();
    return help ? [[flag, usual === undefined ? help : `${help} (default ${usual})`]] : [];
  });
  return [
    `Usage: ${usageOf(command)}`,
    "",
    `${command.summary}.`,
    "",
    "Options:",
    ...indented(aligned(rows)),
    "",
    "Examples:",
    ...indented(command.examples),
  ];
}

export function overallHelp(commands: readonly Command[]): string[] {
  return [
    "Usage: bloomery COMMAND ...",
    "",
    "Turns lists into small filter files, and checks, updates and publishes them.",
    "",
    "Commands:",
    ...indented(aligned(commands.map(({ name, summary }) => [name, summary]))),
    "",
    "Examples:",
    ...indented(commands.map(({ examples }) => examples[0])),
    "",
    '"bloomery COMMAND --help" lists the options; "bloomery --version" gives the version.',
    "A file named - is standard input or output. --json gives reports to scripts.",
    "Exit status: 0; 1 if query finds every key absent or verify fails; 2 for bad usage or input.",
  ];
}
