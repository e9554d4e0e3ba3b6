import { BlockedBloomFilter, BloomFilter, deserialize, planByteSize } from "bloomery";
import * as query from "bloomery/query";
import { ENCODERS } from "../../support/foreign-keys.js";
import { PARQUET_FILES } from "../../support/foreign.js";
import { thrown } from "../../support/errors.js";
import { readBytes } from "../../support/fixtures.js";
import { hex, matches, named, numbered, SALT } from "../../support/keys.js";
import { make } from "../../support/kinds.js";
import { blockedPositions } from "../../support/specification.js";

const indexesOfMatches = (answers) => [...answers].flatMap((answer, i) => (answer ? [i] : []));

test("there are Parquet files from both producers", () => {
  expect(PARQUET_FILES.map(({ name }) => name.split("-")[0]).join()).toMatch(/duckdb.*parquetjava/);
});

describe.each(PARQUET_FILES)("$file", ({ bytes, rowGroups, keyType, maybe, ...lists }) => {
  const [members, outsiders] = [lists.members, lists.outsiders].map((list) =>
    list.map(ENCODERS[keyType]),
  );
  // The header is shorter than a block, and the array follows it.
  const arrays = rowGroups.map(({ offset, length }) =>
    bytes.subarray(offset + (length % 32), offset + length),
  );

  test.each([
    ["bloomery", (filter) => filter],
    ["bloomery/query", (filter) => query.deserialize(filter.serialize())],
  ])("gives its producer's answers in %s", (_, convert) => {
    const filters = arrays.map((bits) => convert(BlockedBloomFilter.fromBits(bits)));
    const inAnyGroup = (key) => filters.some((filter) => filter.mightContain(key));
    expect(members.every(inAnyGroup)).toBe(true);
    expect(indexesOfMatches(outsiders.map(inAnyGroup))).toEqual(maybe);
    expect(filters.map((filter) => indexesOfMatches(filter.mightContainMany(outsiders)))).toEqual(
      rowGroups.map((group) => group.maybe ?? maybe),
    );
  });

  test("has the bits that we set for the same keys", () => {
    const ours = BlockedBloomFilter.fromBits(new Uint8Array(arrays[0].length));
    ours.addMany(members);
    const theirs = arrays.map((bits) => BlockedBloomFilter.fromBits(bits));
    expect(hex(ours.bits())).toBe(hex(theirs.reduce((a, b) => a.union(b)).bits()));
  });
});

test.each([1, 3, 1000])("%d blocks: a key sets the bits that the format gives", (blocks) => {
  const keys = named("key", 40);
  for (const salt of [undefined, SALT]) {
    const expected = new Uint8Array(32 * blocks);
    const [single, batch] = [0, 1].map(() => BlockedBloomFilter.fromBits(expected, { salt }));
    for (const key of keys) {
      const positions = blockedPositions({ hash: "xxh64", salt, bitCount: 256 * blocks }, key);
      expect(single.positions(key)).toEqual(positions);
      expect(single.add(key)).toBe(positions.some((p) => !(expected[p >> 3] & (1 << (p % 8)))));
      for (const p of positions) expected[p >> 3] |= 1 << (p % 8);
    }
    batch.addMany(keys);
    expect([single.bits(), batch.bits()]).toEqual([expected, expected]);
  }
});

test("the same keys still make the frozen file", () => {
  const filter = make("blocked", { capacity: 150, falsePositiveRate: 0.05 }, named("member", 150));
  expect(hex(filter.serialize())).toBe(hex(readBytes("v1/blocked-xxh64.bloom")));
});

test.each([
  [0.1, 750_752],
  [0.01, 1_319_040],
  [0.001, 2_115_424],
])("a million keys at %d take %d bytes", (falsePositiveRate, byteSize) => {
  expect(planByteSize("blocked", { capacity: 1e6, falsePositiveRate })).toBe(byteSize);
});

test("copies and combinations are blocked filters", () => {
  const holding = (keys) => make("blocked", { salt: SALT, keyRule: "text" }, keys);
  const [a, b] = [holding(named("key", 60)), holding(named("key", 100, 40))];
  expect(a.union(b).serialize()).toEqual(holding(named("key", 100)).serialize());
  expect(matches(a.intersection(b), named("key", 60, 40))).toBe(20);
  const copy = a.clone();
  expect([copy instanceof BlockedBloomFilter, copy.equals(a), a.isCompatible(b)]).not.toContain(
    false,
  );
  copy.addMany(named("more", 5));
  expect(copy.equals(a)).toBe(false);
});

test("it does not combine with a Bloom filter of the same shape", () => {
  const blocked = make("blocked");
  const bloom = BloomFilter.fromBits(blocked, blocked.bits());
  expect([blocked.isCompatible(bloom), bloom.equals(blocked)]).toEqual([false, false]);
  expect(thrown(() => bloom.union(blocked))).toMatchObject({
    code: "incompatible",
    message: "other must have kind bloom, got blocked",
  });
});

test("fromBits takes whole blocks, and records a key rule", () => {
  for (const length of [0, 31, 272]) {
    expect(() => BlockedBloomFilter.fromBits(new Uint8Array(length))).toThrow(
      new RangeError(`bits must be blocks of 32 bytes, with no header, got ${length} bytes`),
    );
  }
  const filter = BlockedBloomFilter.fromBits(new Uint8Array(64), { keyRule: "hex" });
  expect(deserialize(filter.serialize())).toMatchObject({
    kind: "blocked",
    keyRule: "hex",
    bitCount: 512,
    hashCount: 8,
    capacity: undefined,
  });
  expect(() => make("blocked", { hash: "blake2b" })).toThrow(RangeError);
  expect(() => new BlockedBloomFilter({ capacity: 5 })).toThrow(/forCapacity/);
});

test("overloaded allows for chance, and notices a tenth too many", () => {
  const alarms = Array.from({ length: 400 }, (_, series) => series).filter((series) => {
    const capacity = [1, 10, 100, 1000][series % 4];
    const options = { capacity, falsePositiveRate: series % 8 < 4 ? 0.1 : 0.001 };
    return make("blocked", options, numbered(series, capacity)).stats().overloaded;
  });
  expect(alarms).toEqual([]);
  expect(make("blocked", { capacity: 5000 }, numbered(1, 5500)).stats().overloaded).toBe(true);
});
