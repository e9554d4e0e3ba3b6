// What query, verify and inspect need of FILE, whoever wrote it.
import type { KeyRule } from "../index.js";
import type { Report } from "./command.js";

/** How many listed keys were checked and missed, and the first keys with each answer. */
export interface KeySample {
  checked: number;
  wrong: number;
  found: string[];
  missing: string[];
}

export interface OpenedFilter {
  kind: string;
  /** The rule by which lists of its keys are read. */
  keyRule: KeyRule;
  /** False if damage to the bits cannot be seen. */
  hasChecksum: boolean;
  /** How it is overloaded, if it is. */
  overload: string | undefined;
  /** For a folder of shards. */
  shardCount?: number;
  /** 0 or 1 for each text. */
  mightContainMany(texts: string[]): Uint8Array | Promise<Uint8Array>;
  describe(): Report | Promise<Report>;
  /** False for text that the key rule accepts, but that cannot be a key of this filter. */
  isKey?(text: string): boolean;
  /** Why listed keys may be missing, and what would find them. */
  explainMissing?(sample: KeySample): Promise<Report>;
}
