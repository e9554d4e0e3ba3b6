import {
  type AnyFilter,
  BloomFilter,
  deserialize,
  FilterError,
  type HashScheme,
  KeyBatch,
  type KeyRule,
  StaticFilter,
} from "../../index.js";
import { badOption } from "../errors.js";
import { openList } from "../lists/open.js";
import { excludeOptions, type List, LIST_OPTIONS, listsOf } from "../lists/settings.js";
import type { Options, OptionTable } from "../options.js";
import type { Reporter } from "../reporter.js";
import { STAMP_OPTIONS, stampOf } from "../stamp.js";
import { summarize, withoutUndefined } from "../summary.js";
import {
  choice,
  DEFAULT_RATE,
  HASH,
  isStaticRate,
  RATE,
  SALT,
  STATIC_RATES,
  whole,
} from "../values.js";
import { counted, grouped, quoted } from "../wording.js";
import { gzippedSize, measureRate } from "./measure.js";
import { Spool } from "./spool.js";
import type { BuildReport } from "./types.js";

interface Recipe {
  kind: "bloom" | "static";
  falsePositiveRate: number;
  keyRule: KeyRule;
  hash?: HashScheme;
  salt?: Uint8Array;
  capacity?: number;
}

export const BUILD_OPTIONS: OptionTable = {
  rate: {
    value: "P",
    help: `the false-positive rate: 0.01, 1% or 1e-6 (default ${DEFAULT_RATE})`,
  },
  kind: { value: "bloom|static", help: "static is smallest, but cannot grow (default bloom)" },
  keys: {
    value: "exact|text|caseless",
    help: "how keys are spelled (default text: trimmed, NFC)",
  },
  hash: { value: "blake2b|xxh64", help: "xxh64 is faster and smaller (default blake2b)" },
  capacity: { value: "N", help: "size a Bloom filter for N keys (default: the distinct keys)" },
  salt: { value: "HEX", help: "32 hex digits that change which outsiders match" },
  ...STAMP_OPTIONS,
  ...LIST_OPTIONS,
  ...excludeOptions("keys that a static filter must answer as absent"),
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

  const { spool: members, blanks } = await gather(lists.members, recipe.keyRule, reporter);
  const { spool: excluded } = await gather(lists.excluded, recipe.keyRule, reporter);
  // Even for a Bloom filter the static one comes first: it counts the distinct keys.
  const fixed = buildStatic(members, excluded, recipe, reporter);
  const staticBytes = fixed.serialize(stamp);
  const { keyCount } = fixed;
  fixed.dispose();
  let bytes = staticBytes;
  if (recipe.kind === "bloom") {
    const bloom = buildBloom(members, keyCount, recipe, reporter);
    bytes = bloom.serialize(stamp);
    bloom.dispose();
  }
  const filter = deserialize(bytes);
  recheck(filter, members, 1, reporter);
  recheck(filter, excluded, 0, reporter);

  const { probes, hits } = measureRate(filter, recipe.falsePositiveRate);
  const gzipped = gzippedSize(members, bytes.length, progressOf("Comparing with gzip", reporter));
  const report = withoutUndefined({
    ...summarize(bytes, filter),
    measuredRate: hits / probes,
    probes,
    keyCount,
    duplicates: members.length - keyCount,
    blanks,
    excluded: options.has("exclude") ? excluded.length : undefined,
    staticFileBytes: isStaticRate(recipe.falsePositiveRate) ? staticBytes.length : undefined,
    gzippedListBytes: gzipped,
    gzippedListIsSmaller: gzipped !== undefined && gzipped < bytes.length,
  });
  filter.dispose();
  return { file: bytes, report };
}

function recipeOf(options: Options): Recipe {
  const recipe: Recipe = {
    kind: options.get("kind", choice("bloom", "static")) ?? "bloom",
    falsePositiveRate: options.get("rate", RATE) ?? DEFAULT_RATE,
    keyRule: options.get("keys", choice("exact", "text", "caseless")) ?? "text",
    hash: options.get("hash", HASH),
    salt: options.get("salt", SALT),
    capacity: options.get("capacity", whole(1)),
  };
  if (recipe.kind === "bloom") {
    if (options.has("exclude")) throw badOption("--exclude needs --kind static.");
  } else if (recipe.hash === "blake2b") {
    throw badOption("--kind static always hashes with xxh64: leave out --hash.");
  } else if (recipe.capacity !== undefined) {
    throw badOption("--kind static holds just its list: leave out --capacity.");
  } else if (!isStaticRate(recipe.falsePositiveRate)) {
    throw badOption(
      `--kind static needs a --rate from ${STATIC_RATES.lowest} to ${STATIC_RATES.highest}.`,
    );
  }
  return recipe;
}

async function gather(lists: List[], rule: KeyRule, reporter: Reporter) {
  const spool = new Spool(rule);
  let blanks = 0;
  for (const list of lists) {
    const reader = openList(list, rule, reporter);
    for await (const { texts } of reader.entries()) {
      spool.add(texts);
      reporter.progress(`Reading: ${counted(spool.length, "key")}`);
    }
    reader.remark();
    reader.remarkOnCase();
    blanks += reader.blanks;
  }
  return { spool, blanks };
}

function progressOf(step: string, reporter: Reporter) {
  return (share: number) => reporter.progress(`${step}: ${Math.floor(share * 100)}%`);
}

function buildStatic(members: Spool, excluded: Spool, recipe: Recipe, reporter: Reporter) {
  const { keyRule, salt, falsePositiveRate: rate } = recipe;
  function* keys() {
    yield* members.keys(progressOf("Hashing", reporter));
    reporter.progress("Building", true);
  }
  try {
    return StaticFilter.build(
      { [Symbol.iterator]: keys },
      {
        falsePositiveRate: isStaticRate(rate) ? rate : STATIC_RATES.highest,
        exclude: { [Symbol.iterator]: () => excluded.keys() },
        keyRule,
        salt,
      },
    );
  } catch (error) {
    if (!(error instanceof FilterError && error.key)) throw error;
    const key = quoted(Buffer.from(error.key).toString());
    throw new FilterError(
      "conflicting-key",
      `${key} is both in the list and in --exclude. Take it out of one of them.`,
    );
  }
}

function buildBloom(members: Spool, keyCount: number, recipe: Recipe, reporter: Reporter) {
  const { capacity = Math.max(1, keyCount), falsePositiveRate, hash, salt, keyRule } = recipe;
  if (capacity < keyCount) {
    throw badOption(
      `The lists hold ${grouped(keyCount)} distinct keys, more than --capacity ${capacity}, so the ` +
        `filter would be overloaded. Raise --capacity, or leave it out.`,
    );
  }
  const filter = BloomFilter.forCapacity({ capacity, falsePositiveRate, hash, salt, keyRule });
  for (const { bytes, offsets } of members.blocks(progressOf("Adding", reporter))) {
    filter.addMany(new KeyBatch(bytes, offsets));
  }
  return filter;
}

/** Makes sure that the file's own bytes give `expected` for every key. */
function recheck(filter: AnyFilter, spool: Spool, expected: 0 | 1, reporter: Reporter): void {
  for (const { bytes, offsets } of spool.blocks(progressOf("Checking", reporter))) {
    if (filter.mightContainMany(new KeyBatch(bytes, offsets)).includes(1 - expected)) {
      throw new Error("The new filter gave a wrong answer for a listed key, and was not written.");
    }
  }
}
