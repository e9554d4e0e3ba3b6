// What the command and bloomery/node know about each kind in ts/filters/kinds.ts. A new kind does
// not compile until it has a row here. The other commands ask the filter itself what it can do.
import {
  type AnyFilter,
  BlockedBloomFilter,
  BloomFilter,
  type FilterKind,
  type HashScheme,
  type Keys,
  type Target,
} from "../index.js";

export interface Kind {
  /** What it is for, as `plan` shows it. */
  purpose: string;
  /** The scheme, if the kind has only one. */
  hash?: HashScheme;
  /** Makes an empty filter. With this, `build` offers the kind. */
  create?: (target: Target) => AnyFilter & { addMany(keys: Keys): void };
}

const TABLE = {
  static: { purpose: "a fixed list", hash: "xxh64" },
  bloom: {
    purpose: "adding, merging, small patches",
    create: (target) => BloomFilter.forCapacity(target),
  },
  blocked: {
    purpose: "the same, with the fastest lookups",
    hash: "xxh64",
    create: (target) => BlockedBloomFilter.forCapacity(target),
  },
  counting: { purpose: "removing known members" },
  scalable: { purpose: "growing past the capacity (its first stage)" },
  rotating: { purpose: "forgetting old keys (two generations of this capacity)" },
} satisfies Record<FilterKind, Kind>;

export const KINDS: Readonly<Record<FilterKind, Kind>> = TABLE;
export const KIND_NAMES = Object.keys(KINDS) as FilterKind[];

/** The kinds that `build` makes. A static filter is built from all of its keys at once. */
export type BuildKind =
  | "static"
  | { [K in FilterKind]: "create" extends keyof (typeof TABLE)[K] ? K : never }[FilterKind];

export const BUILD_KINDS = KIND_NAMES.filter(
  (name): name is BuildKind => name === "static" || "create" in KINDS[name],
);
