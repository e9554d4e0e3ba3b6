// Passing many keys to the engine, a chunk at a time.
import { keyLength, lengthOf } from "../../common/checks.js";
import { batches, Packed } from "../../keys/packed.js";
import { engine, INPUT_BYTES } from "./core.js";

/** An iterable goes to the engine in parts of about this size, so it may be of any length. */
const PART_KEYS = 4096;
const PART_BYTES = 0x2_0000;

/** Keys that have all been checked, and whose reading runs none of the caller's code. */
export type Part = Packed | { keys: Uint8Array[]; count: number; longest: number };

/**
 * Gives `use` the keys. A batch or an array is one part, so a bad key stops it before it begins.
 * Of any other iterable, `use` has had all the keys before a bad one.
 */
export function forEachPart(keys: Iterable<Uint8Array>, use: (part: Part) => void): void {
  const batch = batches.get(keys);
  if (batch) return use(batch);
  if (Array.isArray(keys)) {
    const list = Array.from<Uint8Array>(keys);
    let longest = 0;
    for (const key of list) longest = Math.max(longest, keyLength("each key", key));
    return use({ keys: list, count: list.length, longest });
  }
  // Each key is copied as it comes: an iterator may reuse its buffer, or use a filter itself.
  const part = new Packed();
  const flush = () => {
    try {
      use(part);
    } finally {
      part.count = part.longest = 0;
    }
  };
  try {
    for (const key of keys) {
      part.append(key);
      if (part.count >= PART_KEYS || part.size >= PART_BYTES) flush();
    }
  } finally {
    flush();
  }
}

/** Copies in as many keys as fit, from `first` on, with their offsets. Returns how many. */
function copyChunk(part: Part, first: number, room: Uint8Array): number {
  const { offsets, answers } = engine();
  let count = Math.min(answers.length, part.count - first);
  if ("offsets" in part) {
    const ends = part.offsets.subarray(first);
    while (ends[count] - ends[0] > room.length) count >>= 1;
    room.set(part.bytes.subarray(ends[0], ends[count]));
    offsets.set(ends.subarray(0, count + 1));
    return count;
  }
  for (let i = 0, at = (offsets[0] = 0); i < count; offsets[++i] = at) {
    const key = part.keys[first + i];
    const end = at + lengthOf(key);
    if (i > 0 && end > room.length) return i;
    room.set(key, at);
    at = end;
  }
  return count;
}

/** Calls `use` for each chunk. All room is taken first, so no chunk fails for want of it. */
export function forEachChunk(
  part: Part,
  use: (address: number, count: number, first: number) => void,
): void {
  const running = engine();
  const size = Math.max(part.longest, INPUT_BYTES);
  running.withRoom(size, (address) => {
    for (let first = 0, count; first < part.count; first += count) {
      count = copyChunk(part, first, running.bytesAt({ address, size }));
      use(address, count, first);
      running.settle();
    }
  });
}
