// The rate of Bloom, blocked and patchable filters at capacity, on fixed keys.
import { BlockedBloomFilter, BloomFilter, PatchableFilter, plan, planByteSize } from "bloomery";
import { matches, numbered, strangers } from "./keys.js";

/** What the grid covers. Each is a part of a target; `kind` is ours to read. */
export const LAYOUTS = {
  blake2b: { hash: "blake2b" },
  xxh64: { hash: "xxh64" },
  blocked: { kind: "blocked" },
  patchable: { kind: "patchable" },
};

/** The largest capacity that gets the same number of bits, or the same precision: the hardest case. */
export function fullestCapacity(target) {
  if (target.kind === "patchable") {
    return Math.floor(target.falsePositiveRate * 2 ** PatchableFilter.build([], target).precision);
  }
  const bitsFor = (capacity) =>
    target.kind
      ? 8 * planByteSize(target.kind, { ...target, capacity })
      : plan({ ...target, capacity }).bitCount;
  const bits = bitsFor(target.capacity);
  let fits = target.capacity;
  for (let step = 2 ** 24; step >= 1; step /= 2) {
    if (step <= 4 * bits && bitsFor(fits + step) === bits) fits += step;
  }
  return fits;
}

function filled(target, keys) {
  if (target.kind === "patchable") return PatchableFilter.build(keys, target);
  const filter = (target.kind === "blocked" ? BlockedBloomFilter : BloomFilter).forCapacity(target);
  filter.addMany(keys);
  return filter;
}

/**
 * The mean rate over many filters, from about `probeCount` absent keys in all, and the most that
 * chance would explain if the true mean were on target.
 */
export function measure(target, probeCount) {
  const { capacity, falsePositiveRate } = target;
  // Small filters differ widely, so there must be many.
  const filters = Math.max(2, Math.min(2000, Math.floor(probeCount / (4 * capacity + 2000))));
  const keys = numbered(0, capacity);
  const probes = strangers(Math.ceil(probeCount / filters));
  const rates = Array.from({ length: filters }, (_, i) => {
    const salt = new Uint8Array(Uint32Array.of(i, capacity, 0, 0).buffer);
    const filter = filled({ ...target, salt }, keys);
    if (!filter.mightContain(keys.at(i % capacity))) throw new Error("a filter lost a key");
    const rate = matches(filter, probes) / probes.length;
    filter.dispose();
    return rate;
  });
  const mean = rates.reduce((sum, rate) => sum + rate) / filters;
  const between = rates.reduce((sum, rate) => sum + (rate - mean) ** 2, 0) / filters / filters;
  const sampling = falsePositiveRate / (filters * probes.length);
  return { mean, allowed: falsePositiveRate + 4 * Math.sqrt(Math.max(between, sampling)) };
}

export const overTextbookSize = (target) =>
  plan(target).bitCount / ((-target.capacity * Math.log(target.falsePositiveRate)) / Math.LN2 ** 2);
