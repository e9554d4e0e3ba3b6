import { readJson } from "../../support/fixtures.js";
import { positions } from "../../support/specification.js";
import { inChild } from "../../support/child.js";

const { largePositions } = readJson("vectors.json");
const texts = Array.from({ length: 200 }, (_, i) => `user-${i}`);
const SHAPES = [
  ...largePositions.map(({ bitCount, hashCount }) => ({ hash: "blake2b", bitCount, hashCount })),
  ...[2 ** 31 + 1, 2 ** 32, 2 ** 33 - 1].map((bitCount) => ({
    hash: "xxh64",
    bitCount,
    hashCount: 7,
  })),
];

test("sizes from 2^31 to 2^33 bits are exact, and each key sets the bits that it should", async () => {
  const expected = SHAPES.map((shape) => texts.map((text) => positions(shape, Buffer.from(text))));
  const reports = await inChild(
    ({ BloomFilter }, { matches, named }, shapes) =>
      shapes.map((shape) => {
        const filter = new BloomFilter(shape);
        const keys = [...named("user", 200)];
        filter.addMany(keys.slice(0, 100));
        for (const key of keys.slice(100)) filter.add(key);
        const report = {
          sizes: [filter.bitCount, filter.byteSize],
          positions: keys.map((key) => filter.positions(key)),
          found: [matches(filter, keys), keys.filter((key) => filter.mightContain(key)).length],
          strangers: matches(filter, named("stranger", 1000)),
          stats: filter.stats(),
        };
        filter.dispose();
        return report;
      }),
    { input: SHAPES },
  );

  SHAPES.forEach(({ bitCount }, i) => {
    const setBits = new Set(expected[i].flat()).size;
    expect(reports[i]).toMatchObject({
      sizes: [bitCount, Math.ceil(bitCount / 8)],
      positions: expected[i],
      found: [200, 200],
      strangers: 0,
      stats: { setBits, fillRatio: setBits / bitCount, estimatedCount: 200 },
    });
  });
  largePositions.forEach((vector, i) => expect(reports[i].positions[0]).toEqual(vector.positions));
});

test("the largest filter has its bits in the right places in its file, and loads again", async () => {
  const report = await inChild(({ BloomFilter, deserialize }, { matches, named }) => {
    const keys = named("user", 200);
    const filter = new BloomFilter({ hash: "xxh64", bitCount: 2 ** 33, hashCount: 4 });
    filter.addMany(keys);
    const all = [...keys].flatMap((key) => filter.positions(key));
    const file = filter.serialize();
    filter.dispose();
    const loaded = deserialize(file);
    return {
      length: file.length,
      highest: Math.max(...all),
      missing: all.filter((p) => (file[96 + Math.floor(p / 8)] & (1 << (p % 8))) === 0),
      bitCount: loaded.bitCount,
      found: matches(loaded, keys),
    };
  });
  expect(report).toMatchObject({
    length: 2 ** 30 + 128,
    missing: [],
    bitCount: 2 ** 33,
    found: 200,
  });
  expect(report.highest).toBeGreaterThan(0.99 * 2 ** 33);
});

test("the largest counting filter adds and removes", async () => {
  const report = await inChild(({ CountingBloomFilter }, { matches, named }) => {
    const filter = new CountingBloomFilter({ bitCount: 2 ** 31, hashCount: 4 });
    filter.addMany(named("user", 200));
    for (const key of named("user", 50)) filter.removeKnownMember(key);
    return [
      filter.byteSize,
      matches(filter, named("user", 50)),
      matches(filter, named("user", 200)),
    ];
  });
  expect(report).toEqual([2 ** 30, 0, 150]);
});

// Of the rates in tests/node/api/static.test.js, 1% leaves the fewest bits for what is not a fingerprint.
test("a static filter of ten million keys at 1% takes at most 1.06 times the bound", async () => {
  const { length, found } = await inChild(({ KeyBatch, StaticFilter }, { matches }) => {
    const counters = new Uint32Array(1e7 + 1).map((_, i) => 4 * i);
    const keys = new KeyBatch(new Uint8Array(counters.buffer), counters);
    const filter = StaticFilter.build(keys, { falsePositiveRate: 0.01 });
    return { length: filter.serialize().length, found: matches(filter, keys) };
  });
  expect(8 * length).toBeLessThanOrEqual(1.06 * 1e7 * Math.log2(100));
  expect(found).toBe(1e7);
});
