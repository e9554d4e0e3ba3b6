// What reports say about a filter of any kind.
import type { AnyFilter, FilterKind, HashScheme, KeyRule } from "../index.js";
import { checksumOf } from "../formats/published-manifest.js";
import { percent } from "./wording.js";

/** A file's identity and settings. */
export interface Summary {
  fileBytes: number;
  checksum: string;
  kind: FilterKind;
  hash: HashScheme;
  /** In hex. Absent if there is none. */
  salt?: string;
  keyRule: KeyRule;
  generation?: number;
  asOf?: number;
  capacity?: number;
  /** The false-positive rate that was asked for. */
  targetRate?: number;
  /** The false-positive rate that the filter's contents predict. */
  expectedRate: number;
}

/** Says how a filter is overloaded, or gives undefined if it is not. */
export function overloadOf(filter: AnyFilter): string | undefined {
  if (filter.kind === "static") return undefined;
  const { overloaded, falsePositiveRate, fillRatio } = filter.stats();
  if (!overloaded) return undefined;
  const target = filter.targetRate ? `, against a target of ${percent(filter.targetRate)}` : "";
  return (
    `The filter is overloaded: it is ${percent(fillRatio)} full and its false-positive rate is ` +
    `${percent(falsePositiveRate)}${target}. Build it with a larger --capacity.`
  );
}

/** Leaves out the fields that are undefined, as JSON does. */
export function withoutUndefined<T extends object>(fields: T): T {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined)) as T;
}

export function summarize(bytes: Uint8Array, filter: AnyFilter): Summary {
  const salt = Buffer.from(filter.salt).toString("hex");
  return withoutUndefined({
    fileBytes: bytes.length,
    checksum: checksumOf(bytes),
    kind: filter.kind,
    hash: filter.hash,
    salt: /^0+$/.test(salt) ? undefined : salt,
    keyRule: filter.keyRule,
    generation: filter.stamp.generation,
    asOf: filter.stamp.asOf,
    capacity: filter.kind === "static" ? undefined : filter.capacity,
    targetRate: filter.targetRate,
    expectedRate: filter.stats().falsePositiveRate,
  });
}
