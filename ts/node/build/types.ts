// What a script gives to `buildFilter`, and what it gets.
import type { HashScheme, KeyRule } from "../../index.js";
import type { BuildKind } from "../kinds.js";
import type { ListOptions } from "../lists/settings.js";
import type { Summary } from "../summary.js";

export type { ListOptions };

/** `excludeColumn`, `excludeFormat` and so on: the list options, for the lists in `exclude`. */
type ExcludeOptions = {
  [Name in keyof ListOptions as `exclude${Capitalize<Name>}`]: ListOptions[Name];
};

/** The flags of `bloomery build`, in camel case. */
export interface BuildOptions extends ListOptions, ExcludeOptions {
  /** A path to write the file to. It is returned either way. */
  output?: string | undefined;
  /** Default: `bloom`. A static filter is the smallest, and a blocked one the fastest. */
  kind?: BuildKind | undefined;
  /** The false-positive rate, such as `0.001` (the default) or `"0.1%"`. */
  rate?: number | string | undefined;
  /** The key rule. Default: the one that `format` implies, or else `text`. */
  keys?: KeyRule | undefined;
  hash?: HashScheme | undefined;
  /** Sizes a Bloom filter for this many keys. Default: the distinct keys. */
  capacity?: number | undefined;
  /** Fails with `too-few-keys` if there are fewer distinct keys. */
  minKeys?: number | undefined;
  /** Under the `domain` rule, leaves out ICANN suffixes such as `co.uk`. */
  dropPublicSuffixes?: boolean | undefined;
  /** 16 bytes, or 32 hex digits. */
  salt?: Uint8Array | string | undefined;
  /** A number that rises with each release of the list. */
  generation?: number | undefined;
  /** The list is complete up to this time: a `Date`, epoch milliseconds, ISO text or `"now"`. */
  asOf?: Date | number | string | undefined;
  /** Lists of keys that a static filter must answer as absent. */
  exclude?: string | readonly string[] | undefined;
}

/** What `bloomery build --json` prints. */
export interface BuildReport extends Summary {
  /** The `output` option, if it was given. */
  file?: string;
  /** The share of `probes` non-members that matched. */
  measuredRate: number;
  probes: number;
  /** Distinct keys. */
  keyCount: number;
  /** The first three keys, as they were stored. Under the `hex` rule they are in hex. */
  sampleKeys: string[];
  duplicates: number;
  /** Entries that were empty, or comments. */
  blanks: number;
  /** Entries that gave no key: invalid ones, other AdBlock rules, `localhost`, dropped suffixes. */
  skipped: number;
  /** What `dropPublicSuffixes` left out. */
  droppedSuffixes?: string[];
  /** The entries of the `exclude` lists. */
  excluded?: number;
  /** The file's size as a static filter, if one can have this rate. */
  staticFileBytes?: number;
  /** Absent once it passes both 2 MiB and the file's size. */
  gzippedListBytes?: number;
  gzippedListIsSmaller: boolean;
  warnings: string[];
}

export interface BuildResult {
  /** The bytes of the filter file. */
  file: Uint8Array;
  report: BuildReport;
}
