// The options of a build, checked before any list is read.
import { type HashScheme, type KeyRule, planByteSize } from "../../index.js";
import { badOption } from "../errors.js";
import { within } from "../failures.js";
import { BUILD_KINDS, type Kind, KINDS } from "../kinds.js";
import { excludeOptions, KEYS_OPTION, LIST_OPTIONS, ruleOf } from "../lists/settings.js";
import type { Options, OptionTable } from "../options.js";
import { STAMP_OPTIONS } from "../stamp.js";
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
import { grouped } from "../wording.js";
import { DROP_OPTION, dropsSuffixes } from "./domains.js";

export const BUILD_OPTIONS: OptionTable = {
  rate: { value: "P", help: `the false-positive rate: 0.01, 1% or 1e-6 (default ${DEFAULT_RATE})` },
  kind: {
    value: BUILD_KINDS.join("|"),
    help: "static is smallest, but cannot grow; see bloomery plan (default bloom)",
  },
  ...KEYS_OPTION,
  hash: { value: "blake2b|xxh64", help: "xxh64 is faster and smaller (default blake2b)" },
  capacity: { value: "N", help: "size a Bloom filter for N keys (default: the distinct keys)" },
  "min-keys": { value: "N", help: "fail if there are fewer than N distinct keys" },
  salt: { value: "HEX", help: "32 hex digits that change which non-members match" },
  ...STAMP_OPTIONS,
  ...LIST_OPTIONS,
  ...DROP_OPTION,
  ...excludeOptions("keys that a static filter must answer as absent"),
};

export interface Recipe {
  create: Kind["create"];
  falsePositiveRate: number;
  keyRule: KeyRule;
  hash: HashScheme | undefined;
  salt: Uint8Array | undefined;
  capacity: number | undefined;
  minKeys: number;
  dropsSuffixes: boolean;
}

export function recipeOf(options: Options): Recipe {
  const name = options.get("kind", choice(...BUILD_KINDS)) ?? "bloom";
  const kind = KINDS[name];
  const keyRule = ruleOf(options);
  const recipe: Recipe = {
    create: kind.create,
    falsePositiveRate: options.get("rate", RATE) ?? DEFAULT_RATE,
    keyRule,
    hash: options.get("hash", HASH) ?? kind.hash,
    salt: options.get("salt", SALT),
    capacity: options.get("capacity", whole(1)),
    minKeys: options.get("min-keys", whole(0)) ?? 0,
    dropsSuffixes: dropsSuffixes(options, keyRule),
  };
  const { capacity, falsePositiveRate, hash } = recipe;
  if (kind.hash && hash !== kind.hash) {
    throw badOption(`--kind ${name} always hashes with ${kind.hash}: leave out --hash.`);
  }
  if (kind.create) {
    if (options.has("exclude"))
      throw badOption("--exclude needs --kind static: a Bloom filter cannot exclude keys.");
    const target = capacity ? `--capacity ${grouped(capacity)} at this --rate` : "this --rate";
    within(`No filter can have ${target}`, () =>
      planByteSize(name, { capacity: capacity ?? 1, falsePositiveRate, hash }),
    );
  } else if (capacity !== undefined) {
    throw badOption("--kind static holds just its list: leave out --capacity.");
  } else if (!isStaticRate(falsePositiveRate)) {
    throw badOption(
      `--kind static needs a --rate from ${STATIC_RATES.lowest} to ${STATIC_RATES.highest}.`,
    );
  }
  return recipe;
}
