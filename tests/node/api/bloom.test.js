import { BloomFilter, deserialize, utf8 } from "bloomery";
import fc from "fast-check";
import { matches, named, sameBytes } from "../../support/keys.js";
import { make, SCHEMES } from "../../support/kinds.js";

const shapes = fc
  .oneof(
    fc.record({ hash: fc.constant("blake2b"), bitCount: fc.nat(11).map((power) => 2 ** power) }),
    fc.record({ hash: fc.constant("xxh64"), bitCount: fc.integer({ min: 1, max: 2000 }) }),
  )
  .chain((shape) =>
    fc
      .record({
        hashCount: fc.integer({ min: 1, max: Math.min(shape.bitCount, 40) }),
        salt: fc.option(fc.uint8Array({ minLength: 16, maxLength: 16 }), { nil: undefined }),
      })
      .map((rest) => ({ ...shape, ...rest })),
  );

test("at any shape the bits are just the keys' positions, and answers follow from them", () => {
  const probes = named("probe", 20);
  const keyLists = fc.array(fc.uint8Array({ maxLength: 20 }), { maxLength: 12 });
  fc.assert(
    fc.property(shapes, keyLists, (shape, keys) => {
      const filter = new BloomFilter(shape);
      const bits = new Uint8Array(Math.ceil(shape.bitCount / 8));
      for (const key of keys) {
        const positions = filter.positions(key);
        const known = positions.every((p) => bits[p >> 3] & (1 << (p % 8)));
        expect([filter.mightContain(key), filter.add(key)]).toEqual([known, !known]);
        for (const p of positions) bits[p >> 3] |= 1 << (p % 8);
      }
      expect(sameBytes(filter.bits(), bits)).toBe(true);
      expect([...filter.mightContainMany(probes)]).toEqual(
        probes.map((key) => Number(filter.mightContain(key))),
      );
      expect(filter.byteSize).toBe(bits.length);
      expect(filter.serialize()).toHaveLength(bits.length + 128);
      expect(BloomFilter.fromBits(shape, bits).equals(filter)).toBe(true);
      expect(matches(deserialize(filter.serialize()), keys)).toBe(keys.length);
    }),
    { seed: 1, numRuns: 200 },
  );
});

test.each([1, 2, 3, 7, 8, 9, 10, 11, 16, 17, 18])(
  "with k = %d, each bit of a key is needed",
  (k) => {
    const shape = { bitCount: 64, hashCount: k };
    const key = utf8("key");
    const positions = new BloomFilter(shape).positions(key);
    for (let cleared = 0; cleared < 64; cleared++) {
      const bits = new Uint8Array(8).fill(0xff).with(cleared >> 3, ~(1 << (cleared % 8)));
      const filter = BloomFilter.fromBits(shape, bits);
      const expected = Number(!positions.includes(cleared));
      expect([+filter.mightContain(key), ...filter.mightContainMany([key])]).toEqual([
        expected,
        expected,
      ]);
    }
  },
);

test.each(SCHEMES)("%s: the hash count's only limit is m", (hash) => {
  const filter = new BloomFilter({ hash, bitCount: 2 ** 17, hashCount: 2 ** 17 });
  filter.add(utf8("a"));
  const positions = filter.positions(utf8("a"));
  expect(positions).toHaveLength(2 ** 17);
  expect(filter.stats().setBits).toBe(hash === "blake2b" ? 2 ** 17 : new Set(positions).size);
  expect(deserialize(filter.serialize()).mightContain(utf8("a"))).toBe(true);
});

test("a filter of a shape has no capacity or target", () => {
  const filter = new BloomFilter({ bitCount: 64, hashCount: 3 });
  expect([filter.capacity, filter.targetRate]).toEqual([undefined, undefined]);
});

test("fromBits copies, and refuses another length or a bit beyond m", () => {
  const shape = { hash: "xxh64", bitCount: 12, hashCount: 1 };
  const bits = Uint8Array.of(0xff, 0x0f);
  const filter = BloomFilter.fromBits(shape, bits);
  bits.fill(0);
  filter.bits().fill(0);
  expect([...filter.bits()]).toEqual([0xff, 0x0f]);
  for (const wrong of [[], [0], [0, 0, 0], [0, 0x10]]) {
    expect(() => BloomFilter.fromBits(shape, Uint8Array.from(wrong))).toThrow(RangeError);
  }
});

test("a clone has the same file, and a life of its own", () => {
  const filter = make("bloom", { keyRule: "text" }, named("key", 20));
  const clone = filter.clone();
  expect(clone.serialize()).toEqual(filter.serialize());
  clone.add(utf8("more"));
  expect(filter.mightContain(utf8("more"))).toBe(false);
  filter.dispose();
  expect(matches(clone, named("key", 20))).toBe(20);
});
