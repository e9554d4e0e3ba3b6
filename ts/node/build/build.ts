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
import { counted, grouped, quoted } from "../wording.js";
import { DomainScreen, keysTried } from "./domains.js";
import { gather, keyText } from "./gather.js";
import { gzippedSize, measureRate } from "./measure.js";
import { type Recipe, recipeOf } from "./recipe.js";
import { Spool } from "./spool.js";
import type { BuildReport } from "./types.js";

export { BUILD_OPTIONS } from "./recipe.js";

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
  const [members, excluded] = [new Spool(), new Spool()];
  let filter: AnyFilter | undefined;
  try {
    const screen = keyRule === "domain" ? new DomainScreen(recipe.dropsSuffixes) : undefined;
    const { blanks, skipped, sampleKeys } = await gather(
      lists.members,
      members,
      keyRule,
      reporter,
      screen,
    );
    screen?.warnOfSuffixes(reporter);
    if (members.length === 0 && !options.has("allow-empty")) {
      throw new FilterError("too-few-keys", "Every entry is a public suffix, so no key is left.");
    }
    await gather(lists.excluded, excluded, keyRule, reporter);

    // Even for a Bloom filter the static one comes first: it counts the distinct keys.
    const suffixes = screen?.unlistedSuffixes() ?? [];
    const { keyCount, staticFile } = buildStatic(
      members,
      excluded,
      suffixes,
      recipe,
      stamp,
      reporter,
    );
    if (keyCount < recipe.minKeys) {
      throw new FilterError(
        "too-few-keys",
        `The lists hold ${counted(keyCount, "distinct key")}, fewer than --min-keys ${recipe.minKeys}. ` +
          `Check that they are complete. The first keys: ${sampleKeys.map(quoted).join(", ") || "none"}.`,
      );
    }
    const file = recipe.create ? fill(members, keyCount, recipe, stamp, reporter) : staticFile;
    filter = deserialize(file);
    recheck(filter, members, 1, reporter);
    recheck(filter, excluded, 0, reporter);

    const { probes, hits } = measureRate(filter, falsePositiveRate);
    const gzipped = gzippedSize(members, file.length, progressOf("Comparing with gzip", reporter));
    const report = withoutUndefined({
      ...summarize(file, filter),
      measuredRate: hits / probes,
      probes,
      keyCount,
      sampleKeys,
      duplicates: members.length - keyCount,
      blanks,
      skipped,
      droppedSuffixes: screen?.dropsSuffixes ? [...screen.suffixes] : undefined,
      excluded: options.has("exclude") ? excluded.length : undefined,
      staticFileBytes: isStaticRate(falsePositiveRate) ? staticFile.length : undefined,
      gzippedListBytes: gzipped,
      gzippedListIsSmaller: gzipped !== undefined && gzipped < file.length,
    });
    return { file, report };
  } finally {
    for (const held of [members, excluded, filter]) held?.dispose();
  }
}

function progressOf(step: string, reporter: Reporter) {
  return (share: number) => reporter.progress(`${step}: ${Math.floor(share * 100)}%`);
}

function buildStatic(
  members: Spool,
  excluded: Spool,
  suffixes: Uint8Array[],
  recipe: Recipe,
  stamp: Stamp,
  reporter: Reporter,
) {
  const { keyRule, salt, falsePositiveRate: rate } = recipe;
  // For an excluded name to be absent, every key that its lookup tries must be.
  const lookupOf = (key: Uint8Array) => (keyRule === "domain" ? keysTried(key) : [key]);
  function* keys() {
    yield* members.keys(progressOf("Hashing", reporter));
    reporter.progress("Building", true);
  }
  function* exclude() {
    for (const key of excluded.keys()) yield* lookupOf(key);
    yield* suffixes;
  }
  let filter: StaticFilter | undefined;
  try {
    const falsePositiveRate = isStaticRate(rate) ? rate : STATIC_RATES.highest;
    filter = StaticFilter.build(
      { [Symbol.iterator]: keys },
      { falsePositiveRate, exclude: { [Symbol.iterator]: exclude }, keyRule, salt },
    );
    return { keyCount: filter.keyCount, staticFile: filter.serialize(stamp) };
  } catch (error) {
    if (!(error instanceof FilterError && error.key)) throw error;
    const conflict = Buffer.from(error.key);
    for (const key of excluded.keys()) {
      if (!lookupOf(key).some((tried) => conflict.equals(tried))) continue;
      const [entry, name] = [conflict, key].map((bytes) => quoted(keyText(bytes, keyRule)));
      const problem = conflict.equals(key)
        ? `${entry} is both in the list and in --exclude`
        : `The listed entry ${entry} covers ${name}, which is in --exclude`;
      error.message = `${problem}. Remove one of the two.`;
      break;
    }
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
