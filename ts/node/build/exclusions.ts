// The keys that a static filter must answer as absent.
import type { KeyRule } from "../../index.js";
import type { List } from "../lists/settings.js";
import type { Reporter } from "../reporter.js";
import { quoted } from "../wording.js";
import { keysTried } from "./domains.js";
import { gather, keyText, MAX_STATIC_ENTRIES } from "./gather.js";
import { Spool } from "./spool.js";

export class Exclusions implements Iterable<Uint8Array> {
  /** The entries of the lists after --exclude. */
  readonly listed = new Spool();
  #suffixes: Uint8Array[] = [];

  constructor(readonly keyRule: KeyRule) {}

  /** `suffixes` are the public suffixes that are not members. */
  async gather(lists: List[], suffixes: Uint8Array[], reporter: Reporter): Promise<void> {
    this.#suffixes = suffixes;
    const limit = { entries: MAX_STATIC_ENTRIES, advice: "Exclude fewer keys." };
    await gather(lists, { limit, add: (key) => this.listed.add(key) }, this.keyRule, reporter);
  }

  *[Symbol.iterator](): Generator<Uint8Array> {
    for (const key of this.listed.keys()) yield* this.#lookupOf(key);
    yield* this.#suffixes;
  }

  /** Makes a `conflicting-key` error name the entries. `isMember` knows the key that is in both. */
  explainConflict(error: Error, isMember: (key: Uint8Array) => boolean): void {
    for (const key of this.listed.keys()) {
      const member = this.#lookupOf(key).find(isMember);
      if (!member) continue;
      const [entry, name] = [member, key].map((bytes) => quoted(keyText(bytes, this.keyRule)));
      const problem =
        Buffer.compare(member, key) === 0
          ? `${entry} is both in the list and in --exclude`
          : `The listed entry ${entry} covers ${name}, which is in --exclude`;
      error.message = `${problem}. Remove one of the two.`;
      return;
    }
  }

  dispose(): void {
    this.listed.dispose();
  }

  /** For an excluded name to be absent, every key that its lookup tries must be. */
  #lookupOf(key: Uint8Array): Uint8Array[] {
    return this.keyRule === "domain" ? keysTried(key) : [key];
  }
}
