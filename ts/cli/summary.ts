// How a filter's summary is shown to people.
import type { AnyFilter, FilterKind } from "../index.js";
import type { ListCounts } from "../node/build/gather.js";
import type { ShardSummary } from "../node/shard/folder.js";
import { type Summary, summarize } from "../node/summary.js";
import { counted, grouped, percent, quoted, time } from "../node/wording.js";
import type { Report } from "./command.js";

export const bytesShown = (count: number) => counted(count, "byte");

/** A row of a report, or none if there is no value. */
export function row<T>(label: string, value: T | undefined, show: (value: T) => string = String) {
  return value === undefined ? [] : [[label, show(value)]];
}

const CAPACITY_LABELS: Partial<Record<FilterKind, string>> = {
  scalable: "initial capacity",
  rotating: "capacity of a generation",
};

/** The rows that `build`, `merge` and `inspect` share. */
export function summaryRows(file: string, summary: Summary): string[][] {
  return [
    ...row("file", file),
    ...row("file size", summary.fileBytes, bytesShown),
    ...row("checksum", summary.checksum),
    ...row("kind", summary.kind),
    ...row("hash", summary.hash),
    ...row("salt", summary.salt),
    ...row("key rule", summary.keyRule),
    ...row("generation", summary.generation),
    ...row("as of", summary.asOf, time),
    ...row(CAPACITY_LABELS[summary.kind] ?? "capacity", summary.capacity, grouped),
    ...row("target rate", summary.targetRate, percent),
    ...row("expected rate", summary.expectedRate, percent),
  ];
}

/** The rows that `shard` and `inspect` share. */
export function shardRows(summary: ShardSummary): string[][] {
  return [
    ...row("kind", summary.kind),
    ...row("build", summary.build),
    ...row("key rule", summary.keyRule),
    ...row("generation", summary.generation),
    ...row("as of", summary.asOf, time),
    ...row("shards", summary.shardCount, grouped),
    ...row("total size", summary.totalBytes, bytesShown),
    ...row("largest shard", summary.largestShardBytes, bytesShown),
    ...row("target rate", summary.targetRate, percent),
    ...row("expected rate", summary.expectedRate, percent),
    ...row("distinct keys", summary.keyCount, grouped),
  ];
}

/** What `build` and `shard` found in their lists. */
export function listRows(counts: ListCounts & { duplicates: number; excluded?: number }) {
  return [
    ["first keys", counts.sampleKeys.map(quoted).join(", ") || "none"],
    ...row("duplicates", counts.duplicates, grouped),
    ...row("blank entries", counts.blanks, grouped),
    ...row("skipped entries", counts.skipped, grouped),
    ...row("dropped suffixes", counts.droppedSuffixes, (names) => names.join(", ") || "none"),
    ...row("excluded keys", counts.excluded, grouped),
  ];
}

/** The summary, what is particular to the filter's kind, and what its bits say of its load. */
export function describeFilter(file: string, bytes: Uint8Array, filter: AnyFilter): Report {
  const summary = summarize(bytes, filter);
  const fields: Record<string, unknown> = { file, ...summary };
  const rows = summaryRows(file, summary);
  function add<T>(field: string, label: string, value: T | undefined, show?: (value: T) => string) {
    fields[field] = value;
    rows.push(...row(label, value, show));
  }

  add("byteSize", "payload size", filter.byteSize, bytesShown);
  if (filter.kind === "static") {
    add("keyCount", "keys", filter.keyCount, grouped);
    add("exceptions", "exceptions", filter.stats().exceptions, grouped);
    return { fields, rows };
  }
  if ("bitCount" in filter) {
    add("bitCount", filter.kind === "counting" ? "counters" : "bits", filter.bitCount, grouped);
  }
  if ("hashCount" in filter) add("hashCount", "probes per key", filter.hashCount);
  if (filter.kind === "counting") {
    add("stuckCounters", "stuck counters", filter.stats().stuckCounters, grouped);
  }
  if (filter.kind === "scalable") add("stages", "stages", filter.stats().stages);
  if (filter.kind === "rotating") {
    add("generations", "generations", filter.generations);
    add("rotateEveryMs", "rotates every", filter.rotateEveryMs, (ms) => `${grouped(ms)} ms`);
  }
  const { estimatedCount, fillRatio, overloaded } = filter.stats();
  add("estimatedCount", "estimated keys", Math.round(estimatedCount), (count) =>
    Number.isFinite(count) ? grouped(count) : "too many to tell",
  );
  add("fillRatio", "fill", fillRatio, percent);
  add("overloaded", "overloaded", overloaded, (yes) => (yes ? "yes" : "no"));
  return { fields, rows };
}
