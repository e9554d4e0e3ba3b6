// The keys that a filter must answer as absent, for `build` and `shard`.
import { ToolError } from "../../diagnostics/errors.js";
import { named, say } from "../../diagnostics/message.js";
import { quoted } from "../../diagnostics/wording.js";
import { FilterError, utf8 } from "../../index.js";
import { namesCovering } from "../../keys/hosts.js";
import { type KeyCollector, keyText } from "../../lists/collect.js";
import { Spool } from "../io/spool.js";

/** The static filter's limit. Every build makes one, to count the distinct keys. */
export const MAX_STATIC_ENTRIES = 100_000_000;

export class Exclusions implements Iterable<Uint8Array> {
  /** The entries of the lists after --exclude. */
  readonly listed = new Spool();

  constructor(readonly collector: KeyCollector) {}

  /** Call it once the members have been read. */
  async read(): Promise<void> {
    const limit = { entries: MAX_STATIC_ENTRIES, advice: "Exclude fewer keys." };
    for await (const keys of this.collector.keys("exclude", limit)) {
      for (const key of keys) this.listed.add(key);
    }
  }

  *[Symbol.iterator](): Generator<Uint8Array> {
    for (const key of this.listed.keys()) yield* this.#lookupOf(key);
    yield* this.collector.protectedKeys();
  }

  /** A `conflicting-key` error that names the entries. `stored` gives a key as the filter takes it. */
  explainConflict(error: unknown, stored = (key: Uint8Array) => key): unknown {
    if (!(error instanceof FilterError && error.key)) return error;
    const conflict = Buffer.from(error.key);
    for (const key of this.listed.keys()) {
      const member = this.#lookupOf(key).find((each) => conflict.equals(stored(each)));
      if (!member) continue;
      const [entry, name] = [member, key].map((each) => quoted(keyText(each, this.collector.rule)));
      const problem =
        entry === name
          ? say`${entry} is both in the list and in ${named("exclude")}`
          : say`The listed entry ${entry} covers ${name}, which is in ${named("exclude")}`;
      const explained = new ToolError(error.code, say`${problem}. Remove one of the two.`);
      return Object.assign(explained, { key: member });
    }
    return error;
  }

  dispose(): void {
    this.listed.dispose();
  }

  /** For an excluded name to be absent, every key that its lookup tries must be. */
  #lookupOf(key: Uint8Array): Uint8Array[] {
    if (this.collector.rule !== "domain") return [key];
    return namesCovering(keyText(key, "domain"), true).map(utf8);
  }
}
