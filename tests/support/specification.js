// A second reader, written from docs/internals/format.md alone. It trusts its input.
import { blake2b } from "@noble/hashes/blake2.js";
import xxhash from "xxhash-wasm";

const { h64Raw } = await xxhash();
const wrap = (x) => x & 0xffff_ffff_ffff_ffffn;
const wordAt = (bytes, at) => new DataView(bytes.buffer, bytes.byteOffset).getBigUint64(at, true);
const bitAt = (bytes, position) => (bytes[Math.floor(position / 8)] >> (position % 8)) & 1;
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

export function digest({ hash, salt = new Uint8Array(16) }, key) {
  if (hash === "blake2b") return blake2b(key, { dkLen: 16, salt });
  const seed = salt.some(Boolean) ? h64Raw(salt, 0n) : 0n;
  return new Uint8Array(BigUint64Array.of(h64Raw(key, seed)).buffer);
}

export function positions(shape, key) {
  const bytes = digest(shape, key);
  const m = BigInt(shape.bitCount);
  if (shape.hash === "blake2b") {
    const [start, step] = [wordAt(bytes, 0), wordAt(bytes, 8) | 1n];
    return times(shape.hashCount, (i) => Number(wrap(start + BigInt(i) * step) % m));
  }
  let x = wordAt(bytes, 0) | 1n;
  return times(shape.hashCount, () => {
    x = wrap(x * 0xf1357aea2e62a9c5n);
    return Number(m <= 2n ** 27n ? ((x >> 32n) * m) >> 32n : (x * m) >> 64n);
  });
}

const BLOCK_MULTIPLIERS = [
  0x47b6137b, 0x44974d91, 0x8824ad5b, 0xa2b7289d, 0x705495c7, 0x2df1424b, 0x9efc4947, 0x5c6bfb31,
];

export function blockedPositions(shape, key) {
  const hash = wordAt(digest(shape, key), 0);
  const block = Number(((hash >> 32n) * BigInt(shape.bitCount / 256)) >> 32n);
  const low = Number(hash % 2n ** 32n);
  return BLOCK_MULTIPLIERS.map((each, j) => 256 * block + 32 * j + (Math.imul(low, each) >>> 27));
}

function cursor(bytes) {
  let at = 0;
  const take = (count) => bytes.subarray(at, (at += count));
  const word = () => wordAt(take(8), 0);
  return { take, word, number: () => Number(word()), left: () => bytes.length - at };
}

function remix(x) {
  x = wrap(x + 0x9e3779b97f4a7c15n);
  x = wrap((x ^ (x >> 30n)) * 0xbf58476d1ce4e5b9n);
  x = wrap((x ^ (x >> 27n)) * 0x94d049bb133111ebn);
  return x ^ (x >> 31n);
}

function readStatic(settings, body) {
  const [seed, width] = [body.word(), body.number()];
  const layers = times(body.number(), () => {
    const [count, narrow] = [body.number(), body.number()];
    const starts = 64 * count - 63;
    const codes = body.take(Math.ceil(Math.ceil(starts / 128) / 4));
    const blocks = times(count, (i) => times(i < narrow ? width : width + 1, body.word));
    return { starts, codes, blocks };
  });
  const exceptions = new Set(times(body.left() / 8, body.word));

  return (key) => {
    let x = wordAt(digest(settings, key), 0);
    if (exceptions.has(x)) return false;
    for (const { starts, codes, blocks } of layers) {
      const start = Number(((x >> 32n) * BigInt(starts)) >> 32n);
      const bucket = start >> 7;
      const code = bitAt(codes, 2 * bucket) + 2 * bitAt(codes, 2 * bucket + 1);
      if (start % 128 < [0, 18, 40, 128][code]) {
        x = remix(x);
        continue;
      }
      const coefficient = remix(x) | 1n;
      const fingerprint = wrap((x ^ seed) * 0xd1342543de82ef95n) >> 32n;
      return blocks[start >> 6].every((word, column) => {
        const next = blocks[(start >> 6) + 1]?.[column] ?? 0n;
        const picked = ((word | (next << 64n)) >> BigInt(start % 64)) & coefficient;
        const sum = picked.toString(2).replaceAll("0", "").length % 2;
        return sum === Number((fingerprint >> BigInt(column)) & 1n);
      });
    }
    return false;
  };
}

/** Reads numbers of any width from a stream of bits, as BigInts. */
function bitCursor(bytes, at = 0) {
  return (count) =>
    times(count, (i) => BigInt(bitAt(bytes, at++)) << BigInt(i)).reduce((a, b) => a + b, 0n);
}

function layoutOf(precision, count) {
  const high = 32 - Math.clz32(Math.floor((3 * count) / 4));
  const [buckets, low] = [2 ** high, precision - high];
  const indexBits = 32 * Math.ceil(buckets / 128);
  const byteCount = Math.floor((indexBits + count * low + buckets + count) / 8) + 8;
  return { buckets, low, indexBits, byteCount };
}

function readLists(body) {
  const [precision, count] = times(2, body.number);
  const { low, indexBits, byteCount } = layoutOf(precision, count);
  const read = bitCursor(body.take(byteCount), indexBits);
  let bucket = -1n;
  const prefixes = times(count, () => read(low)).map((lowPart) => {
    while (read(1) === 0n) bucket++;
    return (bucket << BigInt(low)) | lowPart;
  });
  return { precision, prefixes, exceptions: times(body.left() / 8, body.word) };
}

function readPatchable(settings, body) {
  const { precision, prefixes, exceptions } = readLists(body);
  return (key) => {
    const hash = wordAt(digest(settings, key), 0);
    return prefixes.includes(hash >> BigInt(64 - precision)) && !exceptions.includes(hash);
  };
}

/** The query of a file of any kind; for a rotating one, at the time when it was saved. */
export function readFilter(file) {
  const settings = { hash: ["blake2b", "xxh64"][file[11] - 1], salt: file.slice(24, 40) };
  const body = cursor(file.subarray(80, -32));
  const readShape = () => ({ ...settings, bitCount: body.number(), hashCount: body.number() });
  const readBits = (shape, positionsOf = positions) => {
    const bits = body.take(Math.ceil(shape.bitCount / 8));
    return (key) => positionsOf(shape, key).every((position) => bitAt(bits, position));
  };
  const anyOf = (parts) => (key) => parts.some((part) => part(key));
  const readers = {
    1: () => readBits(readShape()),
    2() {
      const shape = readShape();
      const counters = body.take(Math.ceil(shape.bitCount / 2));
      return (key) => positions(shape, key).every((p) => (counters[p >> 1] >> (4 * (p % 2))) & 15);
    },
    3() {
      const [stages] = times(2, body.number);
      return anyOf(times(stages, () => readBits(readShape())));
    },
    4() {
      const [generations, period] = times(4, body.number);
      const shape = readShape();
      const slots = period === 0 ? generations : 2 * generations - 2;
      body.take(16 * slots);
      return anyOf(times(slots, () => readBits(shape)));
    },
    5: () => readStatic(settings, body),
    6: () => readBits(readShape(), blockedPositions),
    7: () => readPatchable(settings, body),
  };
  const query = readers[file[10]]();
  if (body.left() !== 0) throw new Error("the body does not end at the checksum");
  return query;
}

function editedList(base, count, gainedBits, read) {
  const gained = times(count, () => read(gainedBits));
  const ascending = (length) => {
    const b = Number(read(6));
    let number = 0n;
    return times(length, () => {
      while (read(1) === 1n) number += 1n << BigInt(b);
      return (number += read(b));
    });
  };
  const kept = [...base];
  for (const keptBefore of ascending(Number(read(32)))) kept.splice(Number(keptBefore), 1);
  return [...kept, ...ascending(count - kept.length)]
    .sort((a, b) => Number(a - b))
    .map((entry, i) => (entry << BigInt(gainedBits)) | gained[i]);
}

/** Fills in the lists of a patchable file whose first 96 bytes are known. */
function applyEdits(file, result, read) {
  const base = readLists(cursor(file.subarray(80, -32)));
  const [precision, count] = [80, 88].map((at) => Number(wordAt(result, at)));
  const { buckets, low, indexBits, byteCount } = layoutOf(precision, count);
  const common = Math.min(precision, base.precision);
  const cut = base.prefixes.map((prefix) => prefix >> BigInt(base.precision - common));
  const prefixes = editedList(cut, count, precision - common, read);
  const exceptions = editedList(base.exceptions, (result.length - 96 - byteCount) / 8, 0, read);

  let at = 8 * 96;
  const write = (value, width) =>
    times(
      width,
      (i) => (result[at >> 3] |= Number((BigInt(value) >> BigInt(i)) & 1n) << (at++ % 8)),
    );
  const countBefore = (bucket) =>
    prefixes.filter((prefix) => prefix >> BigInt(low) < bucket).length;
  times(indexBits / 32, (group) => write(countBefore(128 * group), 32));
  for (const prefix of prefixes) write(prefix, low);
  times(buckets, (bucket) => write(-2, 1 + countBefore(bucket + 1) - countBefore(bucket)));
  at = 8 * (96 + byteCount);
  for (const word of exceptions) write(word, 64);
}

/** The content of a patch's result: all but its checksum. */
export function patchedContent(file, patch) {
  const body = patch.slice(96, -32);
  if (patch[10] === 1) return body;
  const base = new Uint8Array(Number(wordAt(patch, 88)) - 32);
  base.set(file.subarray(0, -32).subarray(0, patch[10] === 3 ? 96 : base.length));
  const result = base.slice();
  const readWide = bitCursor(body);
  const read = (count) => Number(readWide(count));
  for (const flipping of [0, 1]) {
    let [sum, position] = [1024, -1];
    for (let count = read(36); count > 0; count--) {
      const b = Math.floor(Math.log2(Math.max(1, Math.floor(sum / 32))));
      let q = 0;
      while (read(1) === 0) q++;
      const gap = q === 24 ? read(36) : q * 2 ** b + read(b);
      sum += Math.min(gap, 32 * 2 ** b) - Math.floor(sum / 32);
      for (let seen = 0; seen <= gap;) if (bitAt(base, ++position) === flipping) seen++;
      result[position >> 3] ^= 1 << (position % 8);
    }
  }
  if (patch[10] === 3) applyEdits(file, result, readWide);
  return result;
}
