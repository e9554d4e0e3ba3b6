// What a subcommand is, and the help that is made from it.
import type { OptionTable } from "../node/options.js";
import { aligned } from "../node/wording.js";
import type { Arguments } from "./arguments.js";
import type { Terminal } from "./terminal.js";

/** What a command found or did, once for scripts and once for people. */
export interface Report {
  fields: object;
  /** Rows of cells, which are printed in columns. */
  rows: string[][];
}

export interface Outcome {
  /** Absent if the command has printed its own output. */
  report?: Report;
  /** The answer is "no", which is status 1. */
  negative?: boolean;
}

export interface Command {
  name: string;
  /** What follows the name in the usage line. */
  usage: string;
  summary: string;
  /** The fewest and the most operands. */
  operands: readonly [number, number];
  options: OptionTable;
  examples: readonly string[];
  run(args: Arguments, terminal: Terminal): Outcome | Promise<Outcome>;
}

export const COMMON_OPTIONS: OptionTable = {
  json: { help: "print the report as JSON" },
  help: { short: "h", help: "show this help" },
};

const indented = (lines: readonly string[]) => lines.map((line) => `  ${line}`);

export function usageOf(command: Command): string {
  return `bloomery ${command.name} ${command.usage}`;
}

export function commandHelp(command: Command): string[] {
  const rows = Object.entries({ ...command.options, ...COMMON_OPTIONS }).flatMap(
    ([name, { short, value, help }]) =>
      help ? [[`${short ? `-${short}, ` : ""}--${name} ${value ?? ""}`.trimEnd(), help]] : [],
  );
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
