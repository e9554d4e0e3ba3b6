// What reports say about a filter of any kind.
import type { AnyFilter } from "../index.js";
import { checksumOf } from "../storage/remote/manifest.js";
import type { Report } from "./command.js";
import { counted, grouped, percent, time } from "./wording.js";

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

/** Collects a report line by line, leaving out what a filter does not have. */
export class ReportBuilder implements Report {
  readonly fields: Record<string, unknown> = {};
  readonly rows: string[][] = [];

  add<T>(field: string, label: string, value: T | undefined, show: (value: T) => string = String) {
    if (value === undefined) return;
    this.fields[field] = value;
    this.rows.push([label, show(value)]);
  }
}

export const bytesShown = (count: number) => counted(count, "byte");

/** The lines that `build`, `merge` and `inspect` share. */
export function summarize(file: string, bytes: Uint8Array, filter: AnyFilter): ReportBuilder {
  const report = new ReportBuilder();
  const salt = Buffer.from(filter.salt).toString("hex");
  report.add("file", "file", file);
  report.add("fileBytes", "file size", bytes.length, bytesShown);
  report.add("checksum", "checksum", checksumOf(bytes));
  report.add("kind", "kind", filter.kind);
  report.add("hash", "hash", filter.hash);
  report.add("salt", "salt", /^0+$/.test(salt) ? undefined : salt);
  report.add("keyRule", "key rule", filter.keyRule);
  report.add("generation", "generation", filter.stamp.generation);
  report.add("asOf", "as of", filter.stamp.asOf, time);
  if (filter.kind !== "static") {
    report.add("capacity", CAPACITY_LABELS[filter.kind], filter.capacity, grouped);
  }
  report.add("targetRate", "target rate", filter.targetRate, percent);
  report.add("expectedRate", "expected rate", filter.stats().falsePositiveRate, percent);
  return report;
}

const CAPACITY_LABELS = {
  bloom: "capacity",
  counting: "capacity",
  scalable: "initial capacity",
  rotating: "capacity of a generation",
};

/** Adds what is particular to the filter's kind, and what its bits say of its load. */
export function addContents(report: ReportBuilder, filter: AnyFilter): void {
  report.add("byteSize", "payload size", filter.byteSize, bytesShown);
  if (filter.kind === "static") {
    report.add("keyCount", "keys", filter.keyCount, grouped);
    report.add("exceptions", "exceptions", filter.stats().exceptions, grouped);
    return;
  }
  if (filter.kind === "bloom" || filter.kind === "counting") {
    report.add("bitCount", filter.kind === "bloom" ? "bits" : "counters", filter.bitCount, grouped);
    report.add("hashCount", "probes a key", filter.hashCount);
  }
  if (filter.kind === "counting") {
    report.add("stuckCounters", "stuck counters", filter.stats().stuckCounters, grouped);
  }
  if (filter.kind === "scalable") report.add("stages", "stages", filter.stats().stages);
  if (filter.kind === "rotating") {
    report.add("generations", "generations", filter.generations);
    report.add("rotateEveryMs", "rotates every", filter.rotateEveryMs, (ms) => `${grouped(ms)} ms`);
  }
  const { estimatedCount, fillRatio, overloaded } = filter.stats();
  report.add("estimatedCount", "estimated keys", Math.round(estimatedCount), (count) =>
    Number.isFinite(count) ? grouped(count) : "too many to tell",
  );
  report.add("fillRatio", "fill", fillRatio, percent);
  report.add("overloaded", "overloaded", overloaded, (yes) => (yes ? "yes" : "no"));
}
