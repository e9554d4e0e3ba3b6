import { type AnyFilter, asText, deserialize, FilterError } from "../../index.js";
import { DROP_OPTION, dropsSuffixes } from "../../node/build/domains.js";
import { isIcannSuffix } from "../../node/build/public-suffixes.js";
import { readBytes } from "../../node/files.js";
import { keyOrNothing } from "../../node/lists/advice.js";
import { openList } from "../../node/lists/open.js";
import { excludeOptions, type List, LIST_OPTIONS, listsOf } from "../../node/lists/settings.js";
import { type ShardFolder, shardFolderAt } from "../../node/shard/folder.js";
import { overloadOf } from "../../node/summary.js";
import { counted, grouped, inputName, quoted } from "../../node/wording.js";
import type { Command } from "../command.js";
import { checkShards } from "../shard-folder.js";
import type { Terminal } from "../terminal.js";

const MAX_EXAMPLES = 10;

/** How the keys of some lists were answered. */
interface Tally {
  checked: number;
  wrong: number;
  skipped: number;
  examples: { list: string; line: number; key: string }[];
}

export const verify: Command = {
  name: "verify",
  usage: "FILE [LIST...] [options]",
  summary: "Check a file's checksum, its load, and that it holds every listed key",
  operands: [1, Infinity],
  options: { ...LIST_OPTIONS, ...DROP_OPTION, ...excludeOptions("keys that must be absent") },
  examples: [
    "bloomery verify domains.bloom domains.txt",
    "bloomery verify domains.bloom export.csv --column domain --exclude popular.txt",
  ],

  async run(args, terminal) {
    const [file, ...paths] = args.operands;
    const lists = listsOf(args, paths);
    const folder = shardFolderAt(file);
    const filter = folder ? await checkShards(folder, terminal) : load(await readBytes(file));
    const rows = [["file", inputName(file)]];
    if (filter instanceof FilterError) {
      const fields = {
        file,
        ok: false,
        intact: false,
        code: filter.code,
        problems: [filter.message],
      };
      rows.push(["checksum", `FAILED: ${filter.message}`], ["result", "FAILED"]);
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
    const overload = filter.kind === "sharded" ? undefined : overloadOf(filter);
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
    rows.push(["checksum", "good"]);
    if (filter.kind === "sharded") rows.push(["shards", grouped(filter.manifest.shardCount)]);
    else check("load", "good", overload);
    if (paths.length > 0) {
      const forgotten = filter.kind === "rotating" ? " (a rotating filter forgets old keys)" : "";
      checkKeys("listed keys", members, "found", `missing${forgotten}`);
    }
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
    };
    return { report: { fields, rows }, negative: !ok };
  },
};

/** The filter, or what is wrong with the file. A failure of this machine says nothing about it. */
function load(bytes: Uint8Array): AnyFilter | FilterError {
  try {
    return deserialize(bytes);
  } catch (error) {
    const faults = ["not-a-filter", "truncated", "corrupt", "unsupported-version", "wrong-kind"];
    if (error instanceof FilterError && faults.includes(error.code)) return error;
    throw error;
  }
}

function isSuffix(text: string): boolean {
  const key = keyOrNothing(text, "domain");
  return key !== undefined && isIcannSuffix(Buffer.from(key).toString());
}

async function tally(
  filter: AnyFilter | ShardFolder,
  lists: List[],
  expected: 0 | 1,
  terminal: Terminal,
  skipsSuffixes = false,
) {
  const result: Tally = { checked: 0, wrong: 0, skipped: 0, examples: [] };
  for (const list of lists) {
    const reader = openList(list, filter.keyRule, terminal, { isLookup: true });
    for await (const { texts, lines } of reader.entries()) {
      const answers = await asText(filter).mightContainMany(texts);
      for (const [i, answer] of answers.entries()) {
        if (skipsSuffixes && isSuffix(texts[i])) {
          reader.skip(texts[i], lines[i]);
          continue;
        }
        result.checked++;
        if (answer === expected || ++result.wrong > MAX_EXAMPLES) continue;
        result.examples.push({ list: reader.name, line: lines[i], key: texts[i] });
      }
      terminal.progress(`Checking: ${counted(result.checked, "key")}`);
    }
    result.skipped += reader.skipped;
  }
  return result;
}
