// The keys are fixed, so each count is the same in every run, and in every build.
import { BULK_SCHEMES, isBulk } from "../../support/per-build.js";
import { matches, mostMatches, numbered, strangers } from "../../support/keys.js";
import { FIXED, make } from "../../support/kinds.js";

const PROBES = 50_000;
const probes = strangers(PROBES);

/** The false positives of `count` filters together, each with keys of its own. */
function totalMatches(kind, options, keyCount, count) {
  let total = 0;
  for (let series = 0; series < count; series++) {
    const salt = new Uint8Array(16).fill(series);
    const keys = numbered(series, keyCount);
    const filter = make(kind, { ...options, salt }, keys);
    // A rotating filter promises only its latest keys.
    const kept = kind === "rotating" ? [keys.at(-1)] : keys;
    expect(matches(filter, kept)).toBe(kept.length);
    total += matches(filter, probes);
    filter.dispose();
  }
  return total;
}

function expectOnTarget(kind, options, keyCount, count) {
  expect(totalMatches(kind, options, keyCount, count)).toBeLessThanOrEqual(
    mostMatches(count * PROBES, options.falsePositiveRate),
  );
}

// At a rate of 1%, the target is 500 of the probes.
test.each(
  [
    ["bloom", "blake2b", 103],
    ["bloom", "xxh64", 509],
    ["counting", "blake2b", 103],
    ["counting", "xxh64", 509],
    ["scalable", "blake2b", 0],
    ["scalable", "xxh64", 60],
    ["rotating", "blake2b", 103],
    ["rotating", "xxh64", 245],
    ["static", "xxh64", 514],
    ["blocked", "xxh64", 494],
  ].filter(isBulk),
)("a full %s filter with %s matches exactly %d non-members", (kind, hash, count) => {
  const options = { hash, capacity: 10_000, falsePositiveRate: 0.01 };
  expect(totalMatches(kind, options, 10_000, 1)).toBe(count);
});

test.each([1, 30, 1000])("blocked filters of %d keys are on target", (capacity) => {
  expectOnTarget("blocked", { capacity, falsePositiveRate: 0.001 }, capacity, 10);
});

describe.each(BULK_SCHEMES)("%s", (hash) => {
  // The textbook's sizes give 67 times this rate at 100 keys, and more at 10.
  test.each([10, 100])("many filters of %d keys meet one in a million", (capacity) => {
    expectOnTarget("bloom", { hash, capacity, falsePositiveRate: 1e-6 }, capacity, 80);
  });

  test.each(["bloom", "counting"])("a %s filter at capacity is on target", (kind) => {
    const capacity = 50_000;
    expectOnTarget(kind, { hash, capacity, falsePositiveRate: 0.01 }, capacity, 2);
  });

  describe.each(["scalable", "rotating"])("a %s filter is on target", (kind) => {
    const options = { hash, falsePositiveRate: 0.01, generations: 3 };
    const capacities = [1, 10, 100];
    test.each(capacities.flatMap((capacity) => [1, 10, 1000].map((times) => [times, capacity])))(
      "at %d times a first capacity of %d",
      (times, capacity) => {
        // The promise holds for each filter, not only for their mean.
        expectOnTarget(kind, { ...options, capacity }, times * capacity, 1);
      },
    );
  });

  test("a scalable filter that starts at 1,000 is on target after 100,000", () => {
    expectOnTarget("scalable", { hash, capacity: 1000, falsePositiveRate: 0.01 }, 100_000, 1);
  });

  test("tiny first stages leave room for bad luck", () => {
    const rates = Array.from({ length: 200 }, (_, series) => {
      const options = { hash, capacity: 1, falsePositiveRate: 0.01 };
      return make("scalable", options, numbered(series, 63)).stats().falsePositiveRate;
    });
    expect(Math.max(...rates)).toBeLessThan(0.01);
  });

  test("a rotating filter is on target while count and clock both close generations", () => {
    let time = 0;
    const options = { hash, capacity: 200, falsePositiveRate: 0.02, generations: 4 };
    const filter = make("rotating", { ...options, rotateEveryMs: 100, now: () => time });
    for (let series = 0; series < 10; series++) {
      const keys = numbered(series, series % 3 === 2 ? 390 : 190);
      filter.addMany(keys);
      expect(matches(filter, keys)).toBe(keys.length);
      expect(matches(filter, probes)).toBeLessThanOrEqual(mostMatches(PROBES, 0.02));
      time += 100;
    }
  });
});

describe.each(FIXED)("a %s filter", (kind) => {
  test.each([0.5, 0.3, 0.1, 0.01, 0.003, 1e-4])("is on target at %d", (rate) => {
    for (const keyCount of [1, 100, 10_000]) {
      expectOnTarget(kind, { falsePositiveRate: rate, capacity: undefined }, keyCount, 4);
    }
  });
});
