import { wrongType } from "../../checks.js";
import {
  type AnyFilter,
  type BloomFilter,
  FilterError,
  type RotatingBloomFilter,
  type ScalableBloomFilter,
} from "../../index.js";

/** The kinds for which adding a key twice is the same as adding it once. */
export type GrowingFilter = BloomFilter | ScalableBloomFilter | RotatingBloomFilter;

const FIELDS = [
  "kind",
  "hash",
  "salt",
  "keyRule",
  "capacity",
  "targetRate",
  "bitCount",
  "hashCount",
  "generations",
  "rotateEveryMs",
] as const;

/** Each setting as text; "none" where the kind has no such setting. */
export type Settings = Record<(typeof FIELDS)[number], string>;

export function checkGrowing(filter: AnyFilter): void {
  if (typeof (filter as Partial<AnyFilter> | undefined)?.serialize !== "function") {
    throw wrongType("the result of create()", "a filter", filter);
  }
  if (!["bloom", "scalable", "rotating"].includes(filter.kind)) {
    throw new FilterError(
      "wrong-kind",
      `create must return a bloom, scalable or rotating filter, got a ${filter.kind} filter`,
    );
  }
}

export function settingsOf(filter: AnyFilter): Settings {
  const values: Partial<Record<keyof Settings, string | number | Uint8Array>> = filter;
  return Object.fromEntries(
    FIELDS.map((field) => [field, String(values[field] ?? "none")]),
  ) as Settings;
}

/** Says in which setting `filter` first differs from `wanted`, or gives undefined. */
export function difference(filter: AnyFilter, wanted: Settings): string | undefined {
  const found = settingsOf(filter);
  const field = FIELDS.find((name) => found[name] !== wanted[name]);
  if (field === "salt") return "another salt";
  return field && `${field} ${found[field]}, not ${wanted[field]}`;
}
