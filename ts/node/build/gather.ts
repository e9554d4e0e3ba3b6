// Reads lists into a spool.
import type { KeyRule } from "../../index.js";
import { ListError } from "../errors.js";
import { openList } from "../lists/open.js";
import type { List } from "../lists/settings.js";
import type { Reporter } from "../reporter.js";
import { counted, grouped } from "../wording.js";
import type { DomainScreen } from "./domains.js";
import type { Spool } from "./spool.js";

/** The static filter's limit. Every build makes one, to count the distinct keys. */
const MAX_ENTRIES = 100_000_000;
const SAMPLE_KEYS = 3;

/** A key as a person would write it. */
export function keyText(key: Uint8Array, rule: KeyRule): string {
  return Buffer.from(key).toString(rule === "hex" ? "hex" : "utf8");
}

export async function gather(
  lists: List[],
  spool: Spool,
  rule: KeyRule,
  reporter: Reporter,
  screen?: DomainScreen,
) {
  const sample = new Set<string>();
  let [blanks, skipped] = [0, 0];
  for (const list of lists) {
    const reader = openList(list, rule, reporter);
    for await (const { keys, lines } of reader.entries()) {
      for (const [i, key] of keys.entries()) {
        if (screen && !screen.admits(key, lines[i], reader)) continue;
        if (spool.length === MAX_ENTRIES) {
          const advice = "Build parts with the same --capacity, and merge them.";
          throw new ListError(
            reader.name,
            lines[i],
            `a build takes at most ${grouped(MAX_ENTRIES)} entries. ${advice}`,
          );
        }
        // The bound keeps a list that repeats one key from being slow.
        if (sample.size < SAMPLE_KEYS && spool.length < 10_000) sample.add(keyText(key, rule));
        spool.add(key);
      }
      reporter.progress(`Reading: ${counted(spool.length, "key")}`);
    }
    blanks += reader.blanks;
    skipped += reader.skipped;
  }
  return { blanks, skipped, sampleKeys: [...sample] };
}
