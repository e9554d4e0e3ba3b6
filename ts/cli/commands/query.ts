import type { KeyRule } from "../../index.js";
import { badOption } from "../../node/errors.js";
import { openList } from "../../node/lists/open.js";
import { LIST_OPTIONS, listsOf } from "../../node/lists/settings.js";
import type { Arguments } from "../arguments.js";
import type { Command } from "../command.js";
import { FOREIGN_OPTIONS } from "../foreign/options.js";
import { openFile } from "../open.js";
import type { Terminal } from "../terminal.js";

export const query: Command = {
  name: "query",
  usage: "FILE [KEY...]",
  summary: 'Print "maybe" or "absent" for each key given, or each line of standard input',
  operands: [1, Infinity],
  options: {
    ...LIST_OPTIONS,
    format: { ...LIST_OPTIONS.format, help: "how to read standard input (default lines)" },
    ...FOREIGN_OPTIONS,
  },
  examples: [
    "bloomery query domains.bloom trash.example ada@mx.trash.example",
    "bloomery query domains.bloom < signups.txt | grep ^maybe",
    "bloomery query passwords.bloom -- --starts-with-a-dash",
    "bloomery query public/passwords 5baa61e4c9b93f3f0682250b6cf8331b7ee68fd8   # a folder of shards",
    "bloomery query ids.bin 42 --from spark --key-type int64",
  ],

  async run(args, terminal) {
    const filter = await openFile(args.operands[0], args, terminal);
    if (filter.overload) terminal.warn(filter.overload);

    const given = args.operands.slice(1);
    const fromInput = given.length === 0 || (given.join() === "-" && !args.literal);
    const stray = Object.keys(LIST_OPTIONS).find((name) => args.has(name));
    if (stray && !fromInput) throw badOption(`--${stray} is for keys on standard input.`);

    const json = args.has("json") ? new JsonAnswers() : undefined;
    const counts = { maybe: 0, absent: 0 };
    for await (const keys of fromInput ? inputKeys(args, filter.keyRule, terminal) : [given]) {
      const hits = await filter.mightContainMany(keys);
      const lines = keys.map((key, i) => {
        const answer = hits[i] ? "maybe" : "absent";
        counts[answer]++;
        return json ? json.lineBefore({ key, answer }) : `${answer}\t${key}`;
      });
      await terminal.print(lines);
      // The keys that were never asked about are not known to be absent.
      if (terminal.closed && fromInput) return {};
    }
    if (json) await terminal.print(json.end({ ...counts, warnings: terminal.warnings }));
    return { negative: counts.maybe === 0 };
  },
};

async function* inputKeys(args: Arguments, rule: KeyRule, terminal: Terminal) {
  const [list] = listsOf(args, ["-"]).members;
  // Every answer repeats its key, so nothing is misread in silence; and no first line has to wait.
  if (!list.settings.table) list.settings.format ??= "lines";
  list.settings.allowEmpty = true;
  const reader = openList(list, rule, terminal, { isLookup: true });
  for await (const { texts } of reader.entries()) yield texts;
  if (reader.count === 0 && !args.has("allow-empty")) reader.warn("it holds no keys.");
}

/** One JSON document, written as answers come. Each waits until it is known to need a comma. */
class JsonAnswers {
  #held = '{"results": [';
  #comma = "";

  lineBefore(result: object): string {
    const line = this.#held + this.#comma;
    [this.#held, this.#comma] = [`  ${JSON.stringify(result)}`, ","];
    return line;
  }

  end(fields: object): string[] {
    return [this.#held, `], ${JSON.stringify(fields).slice(1)}`];
  }
}
