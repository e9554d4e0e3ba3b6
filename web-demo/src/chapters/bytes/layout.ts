// Where each field of a filter file lies (docs/internals/format.md), for labelling its bytes.
import type { AnyFilter } from "bloomery";
import { count, rate } from "../../format.js";

const HEADER = [
  ["magic", 8],
  ["version", 2],
  ["kind", 1],
  ["scheme", 1],
  ["keyRule", 1],
  ["stampFlags", 1],
  ["reserved", 2],
  ["length", 8],
  ["salt", 16],
  ["generation", 8],
  ["asOf", 8],
  ["capacity", 8],
  ["target", 8],
  ["reserved", 8],
] as const;
const BLOOM = [
  ["bitCount", 8],
  ["hashCount", 8],
] as const;
const CHECKSUM_BYTES = 32;
/** Of a longer body, only the start is shown. */
const MOST_SHOWN = 64;

export type FieldName =
  (typeof HEADER | typeof BLOOM)[number][0] | "bits" | "body" | "checksum" | "unknown";

export interface Field {
  name: FieldName;
  offset: number;
  length: number;
  shown: number;
}

/** The fields of a file of `length` bytes. Without its filter, nothing in it can be labelled. */
export function fieldsOf(length: number, filter: AnyFilter | undefined): Field[] {
  const fields: Field[] = [];
  let offset = 0;
  const add = (name: FieldName, size: number) => {
    fields.push({ name, offset, length: size, shown: Math.min(size, MOST_SHOWN) });
    offset += size;
  };
  if (!filter) {
    add("unknown", length);
    return fields;
  }
  const isBloom = filter.kind === "bloom";
  for (const [name, size] of [...HEADER, ...(isBloom ? BLOOM : [])]) add(name, size);
  add(isBloom ? "bits" : "body", length - offset - CHECKSUM_BYTES);
  add("checksum", CHECKSUM_BYTES);
  return fields;
}

/** What the package read from each field. */
export function valuesOf(filter: AnyFilter, length: number): Partial<Record<FieldName, string>> {
  const { generation, asOf } = filter.stamp;
  const show = (value: number | undefined, format = count) =>
    value === undefined ? "–" : format(value);
  return {
    kind: filter.kind,
    scheme: filter.hash,
    keyRule: filter.keyRule,
    length: count(length),
    generation: show(generation),
    asOf: show(asOf, (time) => new Date(time).toJSON()?.slice(0, 10) ?? count(time)),
    capacity: show(filter.capacity),
    target: show(filter.targetRate, rate),
    ...(filter.kind === "bloom" && {
      bitCount: count(filter.bitCount),
      hashCount: count(filter.hashCount),
    }),
  };
}
