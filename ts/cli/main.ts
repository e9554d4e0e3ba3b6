// The `bloomery` command: picks a subcommand, prints its report, and sets the exit status.
import { readFileSync } from "node:fs";
import { badOption } from "../node/errors.js";
import { isExpected } from "../node/failures.js";
import { aligned, quoted } from "../node/wording.js";
import { Arguments } from "./arguments.js";
import { type Command, commandHelp, COMMON_OPTIONS, overallHelp, usageOf } from "./command.js";
import { build } from "./commands/build.js";
import { diff } from "./commands/diff.js";
import { inspect } from "./commands/inspect.js";
import { merge } from "./commands/merge.js";
import { patch } from "./commands/patch.js";
import { plan } from "./commands/plan.js";
import { publish } from "./commands/publish.js";
import { query } from "./commands/query.js";
import { shard } from "./commands/shard.js";
import { verify } from "./commands/verify.js";
import { Terminal } from "./terminal.js";

const COMMANDS = [build, query, verify, inspect, plan, merge, diff, patch, publish, shard];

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
  const args = new Arguments(rest, { ...command.options, ...COMMON_OPTIONS });
  if (args.has("help")) return show(commandHelp(command));
  const [fewest, most] = command.operands;
  if (args.operands.length < fewest || args.operands.length > most) {
    const extra = args.operands.at(most);
    const problem = extra === undefined ? "A file is missing" : `${quoted(extra)} is not expected`;
    throw badOption(`${problem}. Usage: ${usageOf(command)}`);
  }

  const { report, negative } = await command.run(args, terminal);
  if (report) {
    const json = JSON.stringify({ ...report.fields, warnings: terminal.warnings }, null, 2);
    await terminal.print(args.has("json") ? json.split("\n") : aligned(report.rows));
  }
  return negative ? STATUS.no : STATUS.yes;
}

// Under `ulimit -f`, a write should fail with its cause. The lock library would end the process.
if (process.platform !== "win32") process.on("SIGXFSZ", () => {});

const terminal = new Terminal();
try {
  process.exitCode = await run(process.argv.slice(2), terminal);
} catch (error) {
  // Left to Node, a fault of ours would end with status 1, which says "absent".
  process.exitCode = STATUS.trouble;
  if (isExpected(error)) terminal.complain(error.message.replace(/\.?$/, "."));
  else {
    const trace = (error instanceof Error && error.stack) || String(error);
    for (const line of `internal error: ${trace}`.split("\n")) terminal.complain(line);
  }
}
