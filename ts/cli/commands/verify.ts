import { FilterError } from "../../index.js";
import { DROP_OPTION, dropsSuffixes } from "../../node/build/domains.js";
import { isIcannSuffix } from "../../node/build/public-suffixes.js";
import { keyOrNothing } from "../../node/lists/advice.js";
import { openList } from "../../node/lists/open.js";
import { excludeOptions, type List, LIST_OPTIONS, listsOf } from "../../node/lists/settings.js";
import { counted, grouped, inputName, quoted } from "../../node/wording.js";
import type { Command } from "../command.js";
import { FOREIGN_OPTIONS } from "../foreign/options.js";
import { checkFile } from "../open.js";
import type { KeySample, OpenedFilter } from "../opened.js";
import type { Terminal } from "../terminal.js";

const MAX_EXAMPLES = 10;
/** How many keys with each answer are kept, to explain the missing ones. */
const MAX_SAMPLE = 1000;

/** How the keys of some lists were answered. */
interface Tally extends KeySample {
  skipped: number;
  examples: { list: string; line: number; key: string }[];
}

export const verify: Command = {
  name: "verify",
  usage: "FILE [LIST...] [options]",
  summary: "Check a file's checksum, its load, and that it holds every listed key",
  operands: [1, Infinity],
  options: {
    ...LIST_OPTIONS,
    ...DROP_OPTION,
    ...excludeOptions("keys that must be absent"),
    ...FOREIGN_OPTIONS,
  },
  examples: [
    "bloomery verify domains.bloom domains.txt",
    "bloomery verify domains.bloom export.csv --column domain --exclude popular.txt",
    "bloomery verify public/passwords pwned.txt --format pwned   # a folder of shards",
    "bloomery verify users.bin users.txt --from guava",
  ],

  async run(args, terminal) {
    const [file, ...paths] = args.operands;
    const lists = listsOf(args, paths);
    const filter = await checkFile(file, args, terminal);
    const rows = [["file", inputName(file)]];
    if (filter instanceof FilterError) {
      const fields = {
        file,
        ok: false,
        intact: false,
        code: filter.code,
        problems: [filter.message],
      };
      rows.push(
        [args.has("from") ? "format" : "checksum", `FAILED: ${filter.message}`],
        ["result", "FAILED"],
      );
      return { report: { fields, rows }, negative: true };
    }

    const members = await tally(
      filter,
      lists.members,
      1,
      terminal,
      dropsSuffixes(args, filter.keyRule),
    );
    const excluded = await tally(filter, lists.excluded, 0, terminal);
    const { overload } = filter;
    const problems: string[] = [];
    const check = (label: string, success: string, problem: string | false | undefined) => {
      if (problem) problems.push(problem);
      rows.push([label, problem ? `FAILED: ${problem}` : success]);
    };
    const checkKeys = (
      label: string,
      { checked, wrong, examples }: Tally,
      good: string,
      bad: string,
    ) => {
      const problem = wrong > 0 && `${grouped(wrong)} of ${counted(checked, "key")} ${bad}`;
      check(label, `${counted(checked, "key")} ${good}`, problem);
      for (const { list, line, key } of examples) {
        rows.push(["", `${list}: line ${grouped(line)}: ${quoted(key)}`]);
      }
    };
    rows.push(["checksum", filter.hasChecksum ? "good" : "none; the header and length are good"]);
    if (!filter.hasChecksum && paths.length === 0) {
      terminal.warn("Without a LIST, a wrong key type or a damaged bit goes unnoticed.");
    }
    if (filter.shardCount === undefined) check("load", "good", overload);
    else rows.push(["shards", grouped(filter.shardCount)]);
    if (paths.length > 0) {
      const forgotten = filter.kind === "rotating" ? " (a rotating filter forgets old keys)" : "";
      checkKeys("listed keys", members, "found", `missing${forgotten}`);
    }
    const explanation = members.wrong > 0 ? await filter.explainMissing?.(members) : undefined;
    rows.push(...(explanation?.rows ?? []));
    if (members.skipped > 0) rows.push(["skipped entries", grouped(members.skipped)]);
    if (args.has("exclude")) checkKeys("excluded keys", excluded, "absent", "matched");

    const ok = problems.length === 0;
    rows.push(["result", ok ? "ok" : "FAILED"]);
    const fields = {
      file,
      ok,
      intact: true,
      overloaded: overload !== undefined,
      checked: members.checked,
      skipped: members.skipped,
      missing: members.wrong,
      firstMissing: members.examples,
      excluded: excluded.checked,
      matched: excluded.wrong,
      firstMatched: excluded.examples,
      problems,
      ...explanation?.fields,
    };
    return { report: { fields, rows }, negative: !ok };
  },
};

function isSuffix(text: string): boolean {
  const key = keyOrNothing(text, "domain");
  return key !== undefined && isIcannSuffix(Buffer.from(key).toString());
}

async function tally(
  filter: OpenedFilter,
  lists: List[],
  expected: 0 | 1,
  terminal: Terminal,
  skipsSuffixes = false,
) {
  const result: Tally = { checked: 0, wrong: 0, skipped: 0, examples: [], found: [], missing: [] };
  for (const list of lists) {
    const reader = openList(list, filter.keyRule, terminal, { isLookup: true });
    for await (const { texts, lines } of reader.entries()) {
      for (const [i, answer] of (await filter.mightContainMany(texts)).entries()) {
        const isInvalid = list.settings.skipInvalid && filter.isKey?.(texts[i]) === false;
        if (isInvalid || (skipsSuffixes && isSuffix(texts[i]))) {
          reader.skip(texts[i], lines[i]);
          continue;
        }
        result.checked++;
        const sample = answer ? result.found : result.missing;
        if (sample.length < MAX_SAMPLE) sample.push(texts[i]);
        if (answer === expected || ++result.wrong > MAX_EXAMPLES) continue;
        result.examples.push({ list: reader.name, line: lines[i], key: texts[i] });
      }
      terminal.progress(`Checking: ${counted(result.checked, "key")}`);
    }
    result.skipped += reader.skipped;
  }
  return result;
}
