import { BloomFilter, deserialize } from "bloomery";
import { BULK_SCHEMES, isBulk } from "../../support/per-build.js";
import { matches, numbered, strangers } from "../../support/keys.js";
import { make, MUTABLE } from "../../support/kinds.js";

const withBits = (...bytes) =>
  BloomFilter.fromBits({ bitCount: 8 * bytes.length, hashCount: 2 }, Uint8Array.from(bytes));

describe.each(MUTABLE.filter(isBulk))("%s, %s", (kind, hash) => {
  test("an empty filter has nothing to report", () => {
    expect(make(kind, { hash }).stats()).toEqual({
      setBits: 0,
      fillRatio: 0,
      estimatedCount: 0,
      falsePositiveRate: 0,
      overloaded: false,
      ...{
        counting: { stuckCounters: 0 },
        scalable: { stages: 1 },
        rotating: { generations: 2 },
      }[kind],
    });
  });

  test("the count and the rate agree with measurement, over the whole filter", () => {
    const capacity = { scalable: 500, rotating: 4000 }[kind] ?? 7500;
    const filter = make(kind, { hash, capacity, falsePositiveRate: 0.1 }, numbered(1, 7500));
    const stats = filter.stats();
    // A scalable filter does not store a key that it already matches.
    expect(Math.abs(stats.estimatedCount / 7500 - 1)).toBeLessThan(0.06);
    const probes = 200_000;
    const expected = probes * stats.falsePositiveRate;
    const measured = matches(filter, strangers(probes));
    expect(Math.abs(measured - expected)).toBeLessThan(4 * Math.sqrt(expected));
    const cells = filter.byteSize * (kind === "counting" ? 2 : 8);
    expect(stats.fillRatio).toBe(stats.setBits / cells);
    expect(stats.overloaded).toBe(false);
    expect(deserialize(filter.serialize()).stats()).toEqual(stats);
  });
});

test("a full filter matches everything and cannot count", () => {
  expect(withBits(0xff, 0xff).stats()).toEqual({
    setBits: 16,
    fillRatio: 1,
    estimatedCount: Infinity,
    falsePositiveRate: 1,
    overloaded: true,
  });
  expect(withBits(0xff, 0x7f).stats().falsePositiveRate).toBeLessThanOrEqual(1);
});

test("with no capacity, overloaded means over half full", () => {
  expect(withBits(0xff, 0x00).stats().overloaded).toBe(false);
  expect(withBits(0xff, 0x01).stats().overloaded).toBe(true);
});

describe.each(BULK_SCHEMES)("%s: overloaded", (hash) => {
  test.each([1, 3, 10, 100])("allows for chance at a capacity of %d", (capacity) => {
    const alarms = Array.from({ length: 300 }, (_, series) => series).filter((series) => {
      const options = { hash, capacity, falsePositiveRate: series % 2 ? 0.1 : 0.001 };
      return make("bloom", options, numbered(series, capacity)).stats().overloaded;
    });
    expect(alarms).toEqual([]);
  });

  test.each(["bloom", "counting"])("notices a tenth too many in a %s filter", (kind) => {
    const filter = make(kind, { hash, capacity: 5000 }, numbered(1, 5000));
    expect(filter.stats().overloaded).toBe(false);
    filter.addMany(numbered(2, 500));
    expect(filter.stats().overloaded).toBe(true);
    expect(deserialize(filter.serialize()).stats().overloaded).toBe(true);
  });
});
