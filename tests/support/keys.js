import { KeyBatch, utf8 } from "bloomery";

export const SALT = Uint8Array.from({ length: 16 }, (_, i) => 200 + i);

/** The keys `${prefix}-${from}` up to, but not including, `${prefix}-${to}`. */
export const named = (prefix, to, from = 0) =>
  Array.from({ length: to - from }, (_, i) => utf8(`${prefix}-${from + i}`));

/** A batch of 8-byte counters, quick to make. Batches of different series share no key. */
export function numbered(series, count) {
  const words = new Uint32Array(2 * count);
  const offsets = new Uint32Array(count + 1);
  for (let i = 0; i < count; i++) {
    words[2 * i] = i;
    words[2 * i + 1] = series;
    offsets[i + 1] = 8 * (i + 1);
  }
  return new KeyBatch(new Uint8Array(words.buffer), offsets);
}

/** A series that no test adds to a filter. */
export const strangers = (count) => numbered(0xffff_ffff, count);

export const randomBytes = (random, length) => new Uint8Array(length).map(() => random() * 256);

export const hex = (bytes) => Buffer.from(bytes).toString("hex");
export const fromHex = (text) => new Uint8Array(Buffer.from(text, "hex"));
export const sameBytes = (a, b) => Buffer.compare(a, b) === 0;

/** How many of the keys match. */
export function matches(filter, keys) {
  const answers = filter.mightContainMany(keys);
  let count = 0;
  for (let i = answers.length; i-- > 0;) count += answers[i];
  return count;
}

/** The most false positives that chance explains, at four standard deviations. */
export const mostMatches = (probes, rate) => probes * rate + 4 * Math.sqrt(probes * rate);
