// What `build` measures to tell whether the file is worth shipping.
import { gzipSync } from "node:zlib";
import { type Filter, KeyBatch } from "../../../index.js";
import type { Block, Spool } from "../../io/spool.js";

const PROBES_A_BATCH = 50_000;
const MOST_PROBES = 1_000_000;
/** With this many false positives the measured rate is good to about a tenth. */
const ENOUGH_HITS = 400;
const PROBE_BYTES = 5;
/** Lists that gzip to less than this are always measured to the end. */
const CHEAP_GZIP_BYTES = 2 ** 21;
const LINE_FEED = 0x0a;

/** Asks about the same outsiders every time. Each starts with 0xFF, which no text does. */
export function measureRate(filter: Filter, targetRate: number) {
  const wanted = Math.min(MOST_PROBES, ENOUGH_HITS / targetRate);
  const bytes = Buffer.alloc(PROBES_A_BATCH * PROBE_BYTES, 0xff);
  const offsets = Uint32Array.from({ length: PROBES_A_BATCH + 1 }, (_, i) => i * PROBE_BYTES);
  let [probes, hits] = [0, 0];
  while (probes < wanted) {
    for (let i = 0; i < PROBES_A_BATCH; i++) bytes.writeUInt32LE(probes++, offsets[i] + 1);
    for (const answer of filter.mightContainMany(new KeyBatch(bytes, offsets))) hits += answer;
  }
  return { probes, hits };
}

/**
 * The size of the keys, one a line, gzipped a block at a time. Undefined if the list is long and
 * passes `fileBytes`, since the rest could not change which is smaller.
 */
export function gzippedSize(spool: Spool, fileBytes: number, onProgress: (share: number) => void) {
  let size = 0;
  for (const block of spool.blocks(onProgress)) {
    if (size > Math.max(fileBytes, CHEAP_GZIP_BYTES)) return undefined;
    size += gzipSync(asLines(block)).length;
  }
  return size;
}

function asLines({ bytes, offsets }: Block): Uint8Array {
  const text = new Uint8Array(bytes.length + offsets.length - 1);
  let length = 0;
  for (let key = 1; key < offsets.length; key++) {
    for (let at = offsets[key - 1]; at < offsets[key]; at++) text[length++] = bytes[at];
    text[length++] = LINE_FEED;
  }
  return text;
}
