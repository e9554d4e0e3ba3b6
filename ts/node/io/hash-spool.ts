// Sorts more 64-bit hashes than fit in memory. They are partitioned by their top bits as they come,
// into a temporary file; each partition is then sorted on its own.
import { HASH_BYTES } from "./hashes.js";
import { TemporaryFile } from "./temporary-file.js";

const PARTITION_BITS = 10;
const PARTITIONS = 2 ** PARTITION_BITS;
/** Each partition has one block in memory: 32 MiB together. */
const BLOCK_HASHES = 4096;
const BLOCK_BYTES = BLOCK_HASHES * HASH_BYTES;
/** The room that a partition starts with. It grows only if distinct hashes fill half of it. */
const SORT_ROOM_HASHES = 2 ** 23;

export class HashSpool {
  /** Duplicates included. */
  length = 0;
  readonly #blocks = new Uint8Array(PARTITIONS * BLOCK_BYTES);
  /** How many hashes each partition has in its block. */
  readonly #counts = new Uint32Array(PARTITIONS);
  /** Where each partition's full blocks are in the file. */
  readonly #positions = Array.from({ length: PARTITIONS }, (): number[] => []);
  readonly #file = new TemporaryFile();

  /** `hash` is little-endian. */
  add(hash: Uint8Array): void {
    const partition = ((hash[7] << 8) | hash[6]) >> (16 - PARTITION_BITS);
    const at = partition * BLOCK_BYTES + this.#counts[partition] * HASH_BYTES;
    for (let i = 0; i < HASH_BYTES; i++) this.#blocks[at + i] = hash[i];
    this.length++;
    if (++this.#counts[partition] < BLOCK_HASHES) return;
    this.#positions[partition].push(this.#file.append([this.#blockOf(partition)]));
    this.#counts[partition] = 0;
  }

  /** The distinct hashes in rising order, end to end, in pieces. Each piece overwrites the last. */
  *sorted(startingRoom = SORT_ROOM_HASHES): Generator<Uint8Array> {
    const mostBlocks = Math.max(...this.#positions.map(({ length }) => length + 1));
    let room = new BigUint64Array(Math.min(mostBlocks * BLOCK_HASHES, startingRoom));
    for (let partition = 0; partition < PARTITIONS; partition++) {
      let count = this.#counts[partition];
      new Uint8Array(room.buffer).set(this.#blockOf(partition));
      for (const position of this.#positions[partition]) {
        if (count + BLOCK_HASHES > room.length) {
          count = sortDistinct(room.subarray(0, count));
          if (count > room.length / 2) room = doubled(room);
        }
        this.#file.read([room.subarray(count, (count += BLOCK_HASHES))], position);
      }
      yield new Uint8Array(room.buffer, 0, HASH_BYTES * sortDistinct(room.subarray(0, count)));
    }
  }

  /** Up to `limit` of the hashes that are in both spools. Their pieces are the same partitions. */
  sharedWith(other: HashSpool, limit: number): Set<bigint> {
    const [shared, pieces] = [new Set<bigint>(), other.sorted()];
    const valuesOf = ({ buffer, length }: Uint8Array) =>
      new BigUint64Array(buffer, 0, length / HASH_BYTES);
    for (const piece of this.sorted()) {
      const theirs = new Set(valuesOf(pieces.next().value as Uint8Array));
      if (theirs.size === 0) continue;
      for (const hash of valuesOf(piece))
        if (theirs.has(hash) && shared.size < limit) shared.add(hash);
    }
    return shared;
  }

  dispose(): void {
    this.#file.dispose();
  }

  #blockOf(partition: number): Uint8Array {
    const start = partition * BLOCK_BYTES;
    return this.#blocks.subarray(start, start + this.#counts[partition] * HASH_BYTES);
  }
}

/** Moves the distinct hashes to the front, in order, and returns their number. */
function sortDistinct(hashes: BigUint64Array): number {
  hashes.sort();
  // As pairs of halves, since reading a bigint allocates.
  const halves = new Int32Array(hashes.buffer, hashes.byteOffset, 2 * hashes.length);
  let end = 0;
  for (let at = 0; at < halves.length; at += 2) {
    if (end > 0 && halves[at] === halves[end - 2] && halves[at + 1] === halves[end - 1]) continue;
    halves[end++] = halves[at];
    halves[end++] = halves[at + 1];
  }
  return end / 2;
}

function doubled(hashes: BigUint64Array) {
  const larger = new BigUint64Array(2 * hashes.length);
  larger.set(hashes);
  return larger;
}
