// The options of `bloomery shard`, checked before any list is read, and the sizes that follow.
import { type KeyRule, planByteSize } from "../../index.js";
import { SHARD_MAGIC } from "../../formats/shard-layout.js";
import { DROP_OPTION, dropsSuffixes } from "../build/domains.js";
import type { EntryLimit } from "../build/gather.js";
import { badOption } from "../errors.js";
import { excludeOptions, KEYS_OPTION, LIST_OPTIONS, ruleOf } from "../lists/settings.js";
import type { Options, OptionTable } from "../options.js";
import { STAMP_OPTIONS } from "../stamp.js";
import { DEFAULT_RATE, isStaticRate, RATE, STATIC_RATES, TEXT, whole } from "../values.js";
import { grouped, percent } from "../wording.js";

const SHARD_BYTES = { lowest: 512, usual: 16_384, highest: 2 ** 24 };
const DEFAULT_KEEP = 1;
const MAX_ENTRIES = 10_000_000_000;
/** Bounds the memory that building one shard takes, at high rates. */
const MAX_KEYS_PER_SHARD = 4_000_000;
/** The magic, and a filter file's header and checksum. */
const FRAME_BYTES = SHARD_MAGIC.length + 112;
/** The share of its target rate that a static filter leaves unused: kMargin in ribbon_layer.cpp. */
const SPARE_SHARE_OF_RATE = 0.01;

export const SHARD_OPTIONS: OptionTable = {
  to: { value: "FOLDER", help: "the folder that the host serves; keep it between runs" },
  "shard-bytes": { value: "N", help: `about the size of a shard (default ${SHARD_BYTES.usual})` },
  rate: { value: "P", help: `the false-positive rate: 0.01, 1% or 1e-6 (default ${DEFAULT_RATE})` },
  ...KEYS_OPTION,
  keep: { value: "N", help: `keep N earlier builds, for open pages (default ${DEFAULT_KEEP})` },
  "min-keys": { value: "N", help: "fail if there are fewer than N distinct keys" },
  ...STAMP_OPTIONS,
  ...LIST_OPTIONS,
  ...DROP_OPTION,
  ...excludeOptions("keys that must be answered as absent"),
};

export interface Recipe {
  folder: string;
  shardBytes: number;
  targetRate: number;
  keyRule: KeyRule;
  keep: number;
  minKeys: number;
  dropsSuffixes: boolean;
}

export function recipeOf(options: Options): Recipe {
  const keyRule = ruleOf(options);
  const recipe = {
    folder: options.require("to", TEXT),
    shardBytes: options.get("shard-bytes", whole(SHARD_BYTES.lowest)) ?? SHARD_BYTES.usual,
    targetRate: options.get("rate", RATE) ?? DEFAULT_RATE,
    keyRule,
    keep: options.get("keep", whole(0)) ?? DEFAULT_KEEP,
    minKeys: options.get("min-keys", whole(0)) ?? 0,
    dropsSuffixes: dropsSuffixes(options, keyRule),
  };
  if (recipe.folder === "-") throw badOption("--to must be a folder, not standard output.");
  if (recipe.shardBytes > SHARD_BYTES.highest) {
    throw badOption(`--shard-bytes must be at most ${grouped(SHARD_BYTES.highest)}.`);
  }
  if (!isStaticRate(recipe.targetRate)) {
    throw badOption(`Shards need a --rate from ${STATIC_RATES.lowest} to ${STATIC_RATES.highest}.`);
  }
  return recipe;
}

/** The chance that a non-member has the 64-bit hash of a member. It adds to a shard's own rate. */
export const collisionRate = (keyCount: number): number => keyCount / 2 ** 64;

/** As many entries as keep `collisionRate` within the part of the rate that shards leave unused. */
export function entryLimit({ targetRate }: Recipe): EntryLimit {
  const atThisRate = Math.floor((SPARE_SHARE_OF_RATE * targetRate) / collisionRate(1));
  if (atThisRate >= MAX_ENTRIES) {
    return { entries: MAX_ENTRIES, advice: "Split the list among several folders." };
  }
  const advice = `With more, a 64-bit hash cannot keep a rate of ${percent(targetRate)}. Raise --rate.`;
  return { entries: atThisRate, advice };
}

/** How many keys make a shard of about the wanted size. */
export function keysPerShard({ shardBytes, targetRate }: Recipe): number {
  let [low, high] = [1, MAX_KEYS_PER_SHARD];
  while (low < high) {
    const capacity = Math.ceil((low + high) / 2);
    const size = FRAME_BYTES + planByteSize("static", { capacity, falsePositiveRate: targetRate });
    if (size <= shardBytes) low = capacity;
    else high = capacity - 1;
  }
  return low;
}
