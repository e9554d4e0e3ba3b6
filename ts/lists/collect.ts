// The one step from lists to keys, for build, shard, verify and the tutorial. It runs in browsers.
//
//   const collector = new KeyCollector([streamSource(file.name, file.stream())], options, reporter);
//   for await (const keys of collector.keys("")) filter.addMany(keys);
import { badOption, ToolError } from "../diagnostics/errors.js";
import { fix, type Message, named, say } from "../diagnostics/message.js";
import type { Reporter } from "../diagnostics/reporter.js";
import { andMore, counted, grouped, quoted } from "../diagnostics/wording.js";
import { type KeyRule, toBytes } from "../keys/rules.js";
import type { Parsed } from "../options/schema.js";
import { hexOf } from "./bytes.js";
import { ruleOf } from "./formats/index.js";
import type { SkipReason } from "./list.js";
import { type KEY_OPTIONS, type ListSource, type ReadingOptions } from "./options.js";
import { type Role, settleLists } from "./options.js";
import type { SuffixScreen } from "./public-suffixes.js";
import { type Entry, ListReader } from "./read.js";

const SAMPLE_KEYS = 3;
const MAX_NAMES_SHOWN = 10;

/** What a report says of the lists. */
export interface ListCounts {
  /** The first three keys, as they were stored. Under the `hex` rule they are in hex. */
  sampleKeys: string[];
  /** Entries that were empty, or comments. */
  blanks: number;
  /** Entries that gave no key: invalid ones, other AdBlock rules, `localhost`, dropped suffixes. */
  skipped: number;
  /** The same, by reason. Absent if nothing was skipped. */
  skippedBy?: Partial<Record<SkipReason, number>>;
  /** What `dropPublicSuffixes` left out. */
  droppedSuffixes?: string[];
  /** The entries of the `exclude` lists. */
  excluded?: number;
}

export interface EntryLimit {
  entries: number;
  /** What to do with a longer list. */
  advice: Message | string;
}

export type CollectOptions = ReadingOptions & Parsed<typeof KEY_OPTIONS>;

/** A key as a person would write it. */
export const keyText = (key: Uint8Array, rule: KeyRule): string =>
  rule === "hex" ? hexOf(key) : new TextDecoder("utf-8", { ignoreBOM: true }).decode(key);

export class KeyCollector {
  readonly rule: KeyRule;
  readonly lists: ListReader[];
  readonly #sample = new Set<string>();
  #screen: SuffixScreen | undefined;

  /** With `lookupRule`, the entries are texts to look up in a filter that has this rule. */
  constructor(
    sources: ListSource[],
    readonly options: CollectOptions,
    readonly reporter: Reporter,
    readonly lookupRule?: KeyRule,
  ) {
    const rule = (this.rule = lookupRule ?? ruleOf(options));
    if (options.dropPublicSuffixes && rule !== "domain") {
      throw badOption(say`${named("dropPublicSuffixes")} is for the key rule domain, not ${rule}.`);
    }
    const isLookup = lookupRule !== undefined;
    const context = { rule, isRuleFixed: isLookup || !!options.keys, isLookup, reporter };
    this.lists = settleLists(sources, options).map((list) => new ListReader(list, context));
  }

  /** The entries of the lists in `role`, in batches. Read the members, whose role is "", first. */
  async *entries(role: Role): AsyncGenerator<Entry[]> {
    const { dropPublicSuffixes = false } = this.options;
    const isScreened = role === "" && this.rule === "domain";
    // The Public Suffix List is a large download for a page, and only `domain` needs it.
    if (isScreened) {
      this.#screen = new (await import("./public-suffixes.js")).SuffixScreen(dropPublicSuffixes);
    }
    for (const list of this.#listsIn(role)) {
      for await (const batch of list.entries()) {
        yield isScreened ? batch.filter((entry) => this.#admits(entry)) : batch;
      }
      list.finish();
    }
  }

  /** As `entries`, for a filter that is being built. */
  async *keys(role: Role, limit?: EntryLimit): AsyncGenerator<Uint8Array[]> {
    let count = 0;
    for await (const batch of this.entries(role)) {
      const extra = limit && batch.at(limit.entries - count);
      if (extra) {
        const problem = `a build takes at most ${grouped(limit.entries)} entries`;
        throw extra.list.error(extra.line, say`${problem}. ${limit.advice}`);
      }
      const keys = batch.map(({ key }) => toBytes(key!));
      // The bound keeps a list that repeats one key from being slow.
      for (const key of role === "" && count < 10_000 ? keys : []) {
        if (this.#sample.size < SAMPLE_KEYS) this.#sample.add(keyText(key, this.rule));
      }
      yield keys;
      count += batch.length;
      this.reporter.progress?.(`Reading: ${counted(count, "key")}`);
    }
    if (role === "") this.#checkMembers(count);
  }

  /** The keys that must be absent, besides those of the `exclude` lists. */
  protectedKeys(): Uint8Array[] {
    return this.#screen?.unlisted().map(toBytes) ?? [];
  }

  counts(): ListCounts {
    const members = this.#listsIn("");
    const skippedBy: NonNullable<ListCounts["skippedBy"]> = {};
    for (const [reason, count] of members.flatMap((list) => Object.entries(list.skipped))) {
      skippedBy[reason as SkipReason] = (skippedBy[reason as SkipReason] ?? 0) + count;
    }
    const skipped = sum(Object.values(skippedBy));
    return {
      sampleKeys: [...this.#sample],
      blanks: sum(members.map((list) => list.blanks)),
      skipped,
      skippedBy: skipped > 0 ? skippedBy : undefined,
      droppedSuffixes: this.#screen?.dropsSuffixes ? [...this.#screen.listed] : undefined,
      excluded: this.options.exclude && sum(this.#listsIn("exclude").map((list) => list.count)),
    };
  }

  #listsIn(role: Role): ListReader[] {
    return this.lists.filter(({ settings }) => settings.role === role);
  }

  #admits({ key: name, line, list }: Entry): boolean {
    if (typeof name !== "string") return true;
    if (!this.#screen!.admits(name)) return (list.skip(name, line, "public-suffix"), false);
    if (!name.includes(".") && !list.isLookup) {
      list.notice(
        "a name of one label, which matches only itself and no name under it",
        line,
        name,
      );
    }
    return true;
  }

  #checkMembers(count: number): void {
    const suffixes = this.#screen?.dropsSuffixes === false ? [...this.#screen.listed] : [];
    if (suffixes.length > 0) {
      const shown = andMore(suffixes.slice(0, MAX_NAMES_SHOWN).map(quoted), suffixes.length);
      const warning = say`A listed public suffix covers every site under it: ${shown}. To leave out
        such entries, pass ${fix({ dropPublicSuffixes: true })}.`;
      this.reporter.warn("public-suffix", warning);
    }
    if (count === 0 && !this.options.allowEmpty) {
      throw new ToolError("too-few-keys", "Every entry is a public suffix, so no key is left.");
    }
  }
}

const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number, 0);
