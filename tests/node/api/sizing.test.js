import { BloomFilter, expectedFalsePositiveRate, plan, planByteSize } from "bloomery";
import { numbered, SALT } from "../../support/keys.js";
import { make, MUTABLE, SCHEMES } from "../../support/kinds.js";

const CAPACITIES = [1, 2, 3, 5, 10, 30, 100, 500, 1000, 12_345, 100_000, 1e6, 1e8];
const RATES = [0.1, 0.05, 0.01, 1e-3, 1e-4, 1e-5, 1e-6];
const grid = (hash, rates = RATES) =>
  CAPACITIES.flatMap((capacity) =>
    rates.map((falsePositiveRate) => ({ hash, capacity, falsePositiveRate })),
  );
const textbookBits = ({ capacity, falsePositiveRate }) =>
  (-capacity * Math.log(falsePositiveRate)) / Math.LN2 ** 2;

describe.each(SCHEMES)("%s", (hash) => {
  test("every plan meets its target, and reports its own size and rate", () => {
    for (const target of grid(hash, [...RATES, 0.5, 0.99, 1e-9])) {
      const shape = plan(target);
      expect(shape.falsePositiveRate).toBeLessThanOrEqual(target.falsePositiveRate);
      expect(shape.falsePositiveRate).toBe(expectedFalsePositiveRate(shape, target.capacity));
      expect(shape.byteSize).toBe(Math.ceil(shape.bitCount / 8));
    }
  });

  test.each([0.5, 0.1, 0.01, 1e-6])("at %d a larger capacity never gets a smaller m", (rate) => {
    const sizes = [];
    for (let capacity = 1; capacity < 1e8; capacity = Math.ceil(capacity * 1.08)) {
      sizes.push(plan({ hash, capacity, falsePositiveRate: rate }).bitCount);
    }
    expect(sizes).toEqual(sizes.toSorted((a, b) => a - b));
  });

  test("a plan is fit for the constructor, and is what forCapacity makes", () => {
    const target = { hash, salt: SALT, keyRule: "text", capacity: 777, falsePositiveRate: 0.003 };
    const filter = BloomFilter.forCapacity(target);
    expect(new BloomFilter(plan(target)).equals(filter)).toBe(true);
    expect([filter.capacity, filter.targetRate]).toEqual([777, 0.003]);
  });

  test("the expected rate rises from 0 to 1 with the keys", () => {
    const rates = [0, 1, 10, 100, 1000, 1e6, 2 ** 53 - 1].map((keyCount) =>
      expectedFalsePositiveRate({ hash, bitCount: 1024, hashCount: 5 }, keyCount),
    );
    expect(rates).toEqual(rates.toSorted((a, b) => a - b));
    expect([rates[0], rates.at(-1)]).toEqual([0, 1]);
  });
});

test("blake2b keeps the textbook's shape if that will do, or else the smallest m and then k", () => {
  const used = new Set();
  for (const target of grid("blake2b")) {
    const meets = (shape) =>
      expectedFalsePositiveRate(shape, target.capacity) <= target.falsePositiveRate;
    let bitCount = 2 ** Math.ceil(Math.log2(textbookBits(target)));
    const best = Math.round((bitCount / target.capacity) * Math.LN2);
    let expected = [{ bitCount, hashCount: Math.min(Math.max(best, 1), bitCount) }].find(meets);
    used.add(expected ? "textbook" : "larger");
    for (; !expected; bitCount *= 2) {
      const length = Math.min(bitCount, 64);
      expected = Array.from({ length }, (_, i) => ({ bitCount, hashCount: i + 1 })).find(meets);
    }
    expect({ ...target, ...plan(target) }).toMatchObject({
      capacity: target.capacity,
      ...expected,
    });
  }
  expect(used.size).toBe(2);
});

test.each([
  [10, 256, 18, 1.8e-3],
  [100, 2048, 14, 3.5e-4],
  [100, 4096, 28, 6.7e-5],
  [1000, 32_768, 23, 1.2e-5],
  [500, 8192, 11, 4.6e-4],
  [100_000, 2 ** 20, 7, 6.5e-3],
])("blake2b with n = %d, m = %d and k = %d expects about the measured %d", (n, m, k, measured) => {
  const ratio = expectedFalsePositiveRate({ bitCount: m, hashCount: k }, n) / measured;
  expect(ratio).toBeGreaterThan(0.9);
  expect(ratio).toBeLessThan(1.15);
});

test("xxh64 is within 3% of the textbook size from 1,000 keys up", () => {
  for (const target of grid("xxh64").filter(({ capacity }) => capacity >= 1000)) {
    expect(plan(target).bitCount / textbookBits(target)).toBeLessThan(1.03);
  }
});

test.each(MUTABLE)("planByteSize is the size of a %s filter with %s", (kind, hash) => {
  for (const rotation of [{}, { generations: 5 }, { generations: 5, rotateEveryMs: 10 }]) {
    for (const capacity of [1, 1000]) {
      const target = { hash, capacity, falsePositiveRate: 0.01, ...rotation };
      expect(planByteSize(kind, target)).toBe(make(kind, target).byteSize);
    }
  }
});

test.each([0.3, 0.01, 1e-6])("planByteSize is within 2%% of a static filter at %d", (rate) => {
  const target = { capacity: 20_000, falsePositiveRate: rate };
  const { byteSize } = make("static", target, numbered(1, 20_000));
  expect(Math.abs(planByteSize("static", target) / byteSize - 1)).toBeLessThan(0.02);
});
