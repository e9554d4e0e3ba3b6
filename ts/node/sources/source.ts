// What query, verify and inspect need of FILE, whoever wrote it.
import type { Message } from "../../diagnostics/message.js";
import type { FilterError, KeyRule } from "../../index.js";

/** How many listed keys were checked and missed, and the first keys with each answer. */
export interface KeySample {
  checked: number;
  wrong: number;
  found: string[];
  missing: string[];
}

export interface FilterSource {
  kind: string;
  /** The rule by which lists of its keys are read. */
  keyRule: KeyRule;
  /** How it is overloaded, if it is. */
  overload?: Message | string | undefined;
  /** What `verify` says of a folder. */
  contents?: { shardCount?: number; patchCount?: number };
  /** 0 or 1 for each text. */
  mightContainMany(texts: string[]): Uint8Array | Promise<Uint8Array>;
  /** The fields of `inspect`. */
  inspect(): object | Promise<object>;
  /** Reads every file of a folder, and gives what is wrong, if anything is. */
  check?(): Promise<FilterError | undefined> | FilterError | undefined;
  dispose(): void;
  /** False for text that the key rule accepts, but that cannot be a key of this filter. */
  isKey?(text: string): boolean;
  /** Why listed keys may be missing, and what would find them. */
  explainMissing?(sample: KeySample): Promise<{ advice: Message | string; suggested?: object }>;
}
