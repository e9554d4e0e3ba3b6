// From lists to the bytes of a filter file, and the report on it.
import {
  type AnyFilter,
  deserialize,
  FilterError,
  KeyBatch,
  type Stamp,
  StaticFilter,
} from "../../index.js";
import { badOption } from "../errors.js";
import { within } from "../failures.js";
import { listsOf } from "../lists/settings.js";
import type { Options } from "../options.js";
import type { Reporter } from "../reporter.js";
import { stampOf } from "../stamp.js";
import { summarize, withoutUndefined } from "../summary.js";
import { isStaticRate, STATIC_RATES } from "../values.js";
import { counted, grouped } from "../wording.js";
import { Exclusions } from "./exclusions.js";
import { checkMinKeys, gatherMembers, MAX_STATIC_ENTRIES } from "./gather.js";
import { gzippedSize, measureRate } from "./measure.js";
import { type Recipe, recipeOf } from "./recipe.js";
import { Spool } from "./spool.js";
import type { BuildReport } from "./types.js";

export { BUILD_OPTIONS } from "./recipe.js";

const ENTRY_LIMIT = {
  entries: MAX_STATIC_ENTRIES,
  advice: "Use bloomery shard, or build parts with the same --capacity and merge them.",
};

export interface Built {
  file: Uint8Array;
  report: Omit<BuildReport, "file" | "warnings">;
}

/** The work of `bloomery build` and of `buildFilter`. It writes nothing. */
export async function buildFromLists(
  paths: string[],
  options: Options,
  reporter: Reporter,
): Promise<Built> {
  const recipe = recipeOf(options);
  const stamp = stampOf(options, reporter);
  const lists = listsOf(options, paths);
  const { keyRule, falsePositiveRate } = recipe;
  const [members, exclusions] = [new Spool(), new Exclusions(keyRule)];
  let filter: AnyFilter | undefined;
  try {
    const sink = { limit: ENTRY_LIMIT, add: (key: Uint8Array) => members.add(key) };
    const { counts, suffixes } = await gatherMembers(lists.members, sink, recipe, reporter);
    await exclusions.gather(lists.excluded, suffixes, reporter);

    // Even for a Bloom filter the static one comes first: it counts the distinct keys.
    const { keyCount, staticFile } = buildStatic(members, exclusions, recipe, stamp, reporter);
    checkMinKeys(keyCount, recipe.minKeys, counts);
    const file = recipe.create ? fill(members, keyCount, recipe, stamp, reporter) : staticFile;
    filter = deserialize(file);
    recheck(filter, members, 1, reporter);
    recheck(filter, exclusions.listed, 0, reporter);

    const { probes, hits } = measureRate(filter, falsePositiveRate);
    const gzipped = gzippedSize(members, file.length, progressOf("Comparing with gzip", reporter));
    const report = withoutUndefined({
      ...summarize(file, filter),
      measuredRate: hits / probes,
      probes,
      keyCount,
      duplicates: members.length - keyCount,
      ...counts,
      excluded: options.has("exclude") ? exclusions.listed.length : undefined,
      staticFileBytes: isStaticRate(falsePositiveRate) ? staticFile.length : undefined,
      gzippedListBytes: gzipped,
      gzippedListIsSmaller: gzipped !== undefined && gzipped < file.length,
    });
    return { file, report };
  } finally {
    for (const held of [members, exclusions, filter]) held?.dispose();
  }
}

function progressOf(step: string, reporter: Reporter) {
  return (share: number) => reporter.progress(`${step}: ${Math.floor(share * 100)}%`);
}

function buildStatic(
  members: Spool,
  exclude: Exclusions,
  recipe: Recipe,
  stamp: Stamp,
  reporter: Reporter,
) {
  const { keyRule, salt, falsePositiveRate: rate } = recipe;
  function* keys() {
    yield* members.keys(progressOf("Hashing", reporter));
    reporter.progress("Building", true);
  }
  let filter: StaticFilter | undefined;
  try {
    const falsePositiveRate = isStaticRate(rate) ? rate : STATIC_RATES.highest;
    filter = StaticFilter.build(
      { [Symbol.iterator]: keys },
      { falsePositiveRate, exclude, keyRule, salt },
    );
    return { keyCount: filter.keyCount, staticFile: filter.serialize(stamp) };
  } catch (error) {
    if (!(error instanceof FilterError && error.key)) throw error;
    const conflict = Buffer.from(error.key);
    exclude.explainConflict(error, (key) => conflict.equals(key));
    throw error;
  } finally {
    filter?.dispose();
  }
}

/** The file of a kind that starts empty. */
function fill(members: Spool, keyCount: number, recipe: Recipe, stamp: Stamp, reporter: Reporter) {
  const { capacity = Math.max(1, keyCount), falsePositiveRate, hash, salt, keyRule } = recipe;
  if (capacity < keyCount) {
    throw badOption(
      `The lists hold ${grouped(keyCount)} distinct keys, more than --capacity ${capacity}, so the ` +
        `filter would be overloaded. Raise --capacity, or leave it out.`,
    );
  }
  const filter = within(`No filter can hold ${counted(capacity, "key")} at this --rate`, () =>
    recipe.create!({ capacity, falsePositiveRate, hash, salt, keyRule }),
  );
  try {
    for (const { bytes, offsets } of members.blocks(progressOf("Adding", reporter))) {
      filter.addMany(new KeyBatch(bytes, offsets));
    }
    return filter.serialize(stamp);
  } finally {
    filter.dispose();
  }
}

/** Makes sure that the file's own bytes give `expected` for every key. */
function recheck(filter: AnyFilter, spool: Spool, expected: 0 | 1, reporter: Reporter): void {
  for (const { bytes, offsets } of spool.blocks(progressOf("Checking", reporter))) {
    if (filter.mightContainMany(new KeyBatch(bytes, offsets)).includes(1 - expected)) {
      throw new Error("The new filter gave a wrong answer for a listed key, and was not written.");
    }
  }
}
