// Measuring a false-positive rate, and how far the measurement can be trusted.
import { BloomFilter, type Filter, type KeyBatch, type Shape } from "bloomery";

export interface Progress<Result> {
  /** The share of the work that is done, from 0 to 1. */
  progress: number;
  /** The result so far, if the experiment has one to show. */
  partial?: () => Result;
}

/** An experiment runs in the worker, and yields its progress. */
export type Experiment<Result> =
  Generator<Progress<Result>, Result> | AsyncGenerator<Progress<Result>, Result>;

export interface Measurement {
  hits: number;
  probes: number;
  rate: number;
  /** The ends of the 95% interval. */
  low: number;
  high: number;
}

/** Uses Wilson's interval which, unlike the usual one, has a width at zero hits. */
export function measurement(hits: number, probes: number): Measurement {
  const z = 1.96;
  const centre = hits + (z * z) / 2;
  const spread = z * Math.sqrt((hits * (probes - hits)) / probes + (z * z) / 4);
  const scale = probes + z * z;
  const low = hits === 0 ? 0 : (centre - spread) / scale;
  return { hits, probes, rate: hits / probes, low, high: Math.min(1, (centre + spread) / scale) };
}

export function countMatches(filter: Filter, keys: KeyBatch): number {
  const answers = filter.mightContainMany(keys);
  let matches = 0;
  for (let i = 0; i < answers.length; i++) matches += answers[i];
  return matches;
}

/** Each salt hashes the same keys anew, so a trial needs no keys of its own. */
export function saltFor(...numbers: number[]): Uint8Array {
  const salt = new Uint8Array(16);
  numbers.forEach((number, i) => new DataView(salt.buffer).setUint32(4 * i, number, true));
  return salt;
}

/** Fills a new filter with `members`, and counts the `outsiders` that it matches. */
export function trial(shape: Shape, members: KeyBatch, outsiders: KeyBatch): number {
  const filter = new BloomFilter(shape);
  filter.addMany(members);
  const hits = countMatches(filter, outsiders);
  filter.dispose();
  return hits;
}
