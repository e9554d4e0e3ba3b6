// Reads the keys of lists, for `build` and for `shard`.
import { FilterError, type KeyRule } from "../../index.js";
import { ListError } from "../errors.js";
import { openList } from "../lists/open.js";
import type { List } from "../lists/settings.js";
import type { Reporter } from "../reporter.js";
import { counted, grouped, quoted } from "../wording.js";
import { DomainScreen } from "./domains.js";

/** The static filter's limit. Every build makes one, to count the distinct keys. */
export const MAX_STATIC_ENTRIES = 100_000_000;
const SAMPLE_KEYS = 3;

export interface EntryLimit {
  entries: number;
  /** What to do with a longer list. */
  advice: string;
}

/** Where the keys go. */
export interface KeySink {
  limit: EntryLimit;
  add(key: Uint8Array): void;
}

/** What a report says of the lists. BuildReport describes each field. */
export interface ListCounts {
  sampleKeys: string[];
  blanks: number;
  skipped: number;
  droppedSuffixes?: string[];
}

/** A key as a person would write it. */
export function keyText(key: Uint8Array, rule: KeyRule): string {
  return Buffer.from(key).toString(rule === "hex" ? "hex" : "utf8");
}

export async function gather(
  lists: List[],
  sink: KeySink,
  rule: KeyRule,
  reporter: Reporter,
  screen?: DomainScreen,
) {
  const sample = new Set<string>();
  let [entries, blanks, skipped] = [0, 0, 0];
  for (const list of lists) {
    const reader = openList(list, rule, reporter);
    for await (const { keys, lines } of reader.entries()) {
      for (const [i, key] of keys.entries()) {
        if (screen && !screen.admits(key, lines[i], reader)) continue;
        if (entries === sink.limit.entries) {
          const problem = `a build takes at most ${grouped(entries)} entries`;
          throw new ListError(reader.name, lines[i], `${problem}. ${sink.limit.advice}`);
        }
        // The bound keeps a list that repeats one key from being slow.
        if (sample.size < SAMPLE_KEYS && entries < 10_000) sample.add(keyText(key, rule));
        sink.add(key);
        entries++;
      }
      reporter.progress(`Reading: ${counted(entries, "key")}`);
    }
    blanks += reader.blanks;
    skipped += reader.skipped;
  }
  return { entries, blanks, skipped, sampleKeys: [...sample] };
}

/** As `gather`, with the care that `domain` needs. `suffixes` are the public ones to exclude. */
export async function gatherMembers(
  lists: List[],
  sink: KeySink,
  { keyRule, dropsSuffixes }: { keyRule: KeyRule; dropsSuffixes: boolean },
  reporter: Reporter,
): Promise<{ counts: ListCounts; suffixes: Uint8Array[] }> {
  const screen = keyRule === "domain" ? new DomainScreen(dropsSuffixes) : undefined;
  const { entries, ...counts } = await gather(lists, sink, keyRule, reporter, screen);
  screen?.warnOfSuffixes(reporter);
  if (entries === 0 && !lists[0].settings.allowEmpty) {
    throw new FilterError("too-few-keys", "Every entry is a public suffix, so no key is left.");
  }
  const droppedSuffixes = screen?.dropsSuffixes ? [...screen.suffixes] : undefined;
  return { counts: { ...counts, droppedSuffixes }, suffixes: screen?.unlistedSuffixes() ?? [] };
}

export function checkMinKeys(keyCount: number, minKeys: number, { sampleKeys }: ListCounts): void {
  if (keyCount >= minKeys) return;
  throw new FilterError(
    "too-few-keys",
    `The lists hold ${counted(keyCount, "distinct key")}, fewer than --min-keys ${minKeys}. ` +
      `Check that they are complete. The first keys: ${sampleKeys.map(quoted).join(", ") || "none"}.`,
  );
}
