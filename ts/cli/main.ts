// The `bloomery` command: picks a subcommand, prints its report, and sets the exit status.
import { readFileSync } from "node:fs";
import { badOption, ToolError } from "../diagnostics/errors.js";
import { asFlags, flagName, spelled } from "../diagnostics/message.js";
import { aligned, quoted } from "../diagnostics/wording.js";
import { isExpected } from "../node/io/failures.js";
import { parseOptions, type Schema } from "../options/schema.js";
import { splitArguments } from "./arguments.js";
import { type Command, commandHelp, COMMON_OPTIONS, overallHelp, usageOf } from "./command.js";
import { COMMANDS } from "./commands.js";
import { Terminal } from "./terminal.js";

/** As grep's. */
const STATUS = { yes: 0, no: 1, trouble: 2 };

function version(): string {
  const text = readFileSync(new URL("../package.json", import.meta.url), "utf8");
  return (JSON.parse(text) as { version: string }).version;
}

function commandNamed(name: string | undefined): Command {
  const command = COMMANDS.find((candidate) => candidate.name === name);
  if (command) return command;
  const problem = name === undefined ? "Name a command" : `There is no command ${quoted(name)}`;
  const names = COMMANDS.map((candidate) => candidate.name).join(", ");
  throw badOption(`${problem}. Usage: bloomery COMMAND, one of ${names}; or bloomery --help.`);
}

async function run([name, ...rest]: string[], terminal: Terminal): Promise<number> {
  const show = (lines: string[]) => terminal.print(lines).then(() => STATUS.yes);
  if (["--version", "-V", "-v"].includes(name)) return show([version()]);
  if (["--help", "-h", "help"].includes(name)) {
    return show(rest.length > 0 ? commandHelp(commandNamed(rest[0])) : overallHelp(COMMANDS));
  }
  const command = commandNamed(name);
  const schema = { ...command.options, ...COMMON_OPTIONS };
  const { operands, given, isLiteral } = splitArguments(rest, schema);
  if (given.help) return show(commandHelp(command));
  const [fewest, most] = command.operands;
  if (operands.length < fewest || operands.length > most) {
    const extra = operands.at(most);
    const problem = extra === undefined ? "A file is missing" : `${quoted(extra)} is not expected`;
    throw badOption(`${problem}. Usage: ${usageOf(command)}`);
  }
  for (const [name, { required, short, value }] of Object.entries(schema as Schema)) {
    if (!required || name in given) continue;
    throw badOption(`${short ? `-${short}` : `--${flagName(name)}`} ${value} is missing.`);
  }

  const invocation = { operands, options: parseOptions(schema, given), isLiteral, terminal };
  const report = await command.run(invocation);
  if (command.rows && given.json) await terminal.print(JSON.stringify(report, null, 2).split("\n"));
  else if (command.rows) await terminal.print(aligned(command.rows(report, invocation)));
  return "ok" in report && !report.ok ? STATUS.no : STATUS.yes;
}

const terminal = new Terminal();
try {
  process.exitCode = await run(process.argv.slice(2), terminal);
} catch (error) {
  // Left to Node, a fault of ours would end with status 1, which says "absent".
  process.exitCode = STATUS.trouble;
  if (isExpected(error)) {
    terminal.complain(spelled(ToolError.wordingOf(error), asFlags).replace(/\.?$/, "."));
  } else {
    const trace = (error instanceof Error && error.stack) || String(error);
    for (const line of `internal error: ${trace}`.split("\n")) terminal.complain(line);
  }
}
