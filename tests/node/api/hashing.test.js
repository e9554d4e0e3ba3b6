import { BloomFilter, CountingBloomFilter, KeyBatch } from "bloomery";
import { seeded } from "../../support/random.js";
import { hex, matches, randomBytes, SALT, sameBytes } from "../../support/keys.js";
import { SCHEMES } from "../../support/kinds.js";
import * as specification from "../../support/specification.js";

const random = seeded(1);
const everyLength = () => Array.from({ length: 301 }, (_, length) => randomBytes(random, length));
const [keys, others] = [everyLength(), everyLength()];
const SETTINGS = SCHEMES.flatMap((hash) => [
  [hash, "no salt", { hash }],
  [hash, "a salt", { hash, salt: SALT }],
]);

describe.each(SETTINGS)("%s with %s", (hash, _, settings) => {
  const shape = { ...settings, bitCount: 2 ** 14, hashCount: 4 };

  // For blake2b a batch takes the SIMD path, two keys at once, and one key the reference code.
  function batchAgrees(list) {
    const [single, batch] = [new BloomFilter(shape), new BloomFilter(shape)];
    for (const key of list) single.add(key);
    batch.addMany(KeyBatch.from(list));
    return sameBytes(batch.bits(), single.bits()) && matches(single, list) === list.length;
  }
  const lengthsThatDisagree = (lists) =>
    lists.filter((list) => !batchAgrees(list)).map((list) => list.map((key) => key.length));

  test("digests of every length from 0 to 300 equal another library's", () => {
    const filter = new BloomFilter(shape);
    expect(keys.map((key) => hex(filter.digest(key)))).toEqual(
      keys.map((key) => hex(specification.digest(settings, key))),
    );
  });

  test("a pair of every length from 0 to 300 sets the bits that single keys do", () => {
    expect(lengthsThatDisagree(keys.map((key, i) => [key, others[i]]))).toEqual([]);
  });

  test("so does every length beside a key of another, in either lane", () => {
    const edges = [0, 1, 127, 128, 129, 256, 257];
    const lists = keys.flatMap((key, i) => {
      const other = others[edges[i % edges.length]];
      return [
        [key, other],
        [other, key],
      ];
    });
    const edgePairs = edges.flatMap((a) => edges.map((b) => [keys[a], others[b]]));
    expect(lengthsThatDisagree([...lists, ...edgePairs])).toEqual([]);
  });

  test("so do mixed batches of odd and even counts", () => {
    const mixed = (count) => Array.from({ length: count }, () => keys[Math.floor(random() * 301)]);
    expect(lengthsThatDisagree([1, 2, 3, 5, 8, 33, 255, 256, 257, 513].map(mixed))).toEqual([]);
  });

  test.each(
    [
      1,
      3,
      7,
      32,
      100,
      1000,
      8192,
      2 ** 20 + 1,
      2 ** 27 - 1,
      2 ** 27,
      2 ** 27 + 1,
      2 ** 28 - 3,
    ].filter((m) => hash === "xxh64" || Number.isInteger(Math.log2(m))),
  )("positions among %d bits follow the format, for adding and for asking", (bitCount) => {
    const sized = { ...settings, bitCount, hashCount: Math.min(bitCount, 20) };
    const some = keys.slice(0, 50);
    const expected = some.map((key) => specification.positions(sized, key));
    const filter = new BloomFilter(sized);
    expect(some.map((key) => filter.positions(key))).toEqual(expected);

    filter.addMany(some.slice(0, 25));
    for (const key of some.slice(25)) filter.add(key);
    const bits = filter.bits();
    expect(expected.flat().filter((p) => !(bits[p >> 3] & (1 << (p % 8))))).toEqual([]);
    expect(filter.stats().setBits).toBe(new Set(expected.flat()).size);
    expect(matches(filter, some)).toBe(50);
    expect(some.every((key) => filter.mightContain(key))).toBe(true);
    filter.dispose();
  });

  test("a counting filter has the same digests and positions", () => {
    const [plain, counting] = [new BloomFilter(shape), new CountingBloomFilter(shape)];
    expect(counting.digest(keys[9])).toEqual(plain.digest(keys[9]));
    expect(counting.positions(keys[9])).toEqual(plain.positions(keys[9]));
  });
});

test.each(SCHEMES)("%s: a salt of zeros is no salt, and each byte of a salt counts", (hash) => {
  const make = (salt) => new BloomFilter({ hash, salt, bitCount: 64, hashCount: 2 });
  expect(make(new Uint8Array(16)).serialize()).toEqual(make(undefined).serialize());
  const salts = Array.from({ length: 16 }, (_, i) => new Uint8Array(16).with(i, 1));
  expect(new Set([undefined, ...salts].map((salt) => hex(make(salt).digest(keys[5])))).size).toBe(
    17,
  );
});
