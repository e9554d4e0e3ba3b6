// Keys that look like SHA-1 hashes, and are the same in every run.
import { createCipheriv } from "node:crypto";

const KEY_BYTES = 20;
const KEYS_PER_PIECE = 2000;

/** The first `count` keys of a series, end to end, in pieces. Two series share no key. */
function* pieces(series, count) {
  const stream = createCipheriv("aes-128-ctr", Buffer.alloc(16, series), Buffer.alloc(16));
  for (let left = count; left > 0; left -= KEYS_PER_PIECE) {
    yield stream.update(Buffer.alloc(KEY_BYTES * Math.min(left, KEYS_PER_PIECE)));
  }
}

export function* hashKeys(series, count) {
  for (const piece of pieces(series, count)) {
    for (let at = 0; at < piece.length; at += KEY_BYTES) yield piece.subarray(at, at + KEY_BYTES);
  }
}

/** The same keys as text, in hex and one a line, in pieces. */
export function* hashLines(series, count) {
  for (const piece of pieces(series, count)) yield piece.toString("hex").replace(/.{40}/g, "$&\n");
}

/** The minimum size of any filter, in bytes. */
export const boundOf = (keyCount, rate) => (keyCount * -Math.log2(rate)) / 8;
