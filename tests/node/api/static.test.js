import { createRequire } from "node:module";
import { deserialize, KeyBatch, StaticFilter, utf8 } from "bloomery";
import { seeded } from "../../support/random.js";
import { perBuild } from "../../support/per-build.js";
import { matches, named, numbered, SALT, sameBytes, strangers } from "../../support/keys.js";
import { readFilter } from "../../support/specification.js";

const build = (keys, falsePositiveRate = 0.01, more = {}) =>
  StaticFilter.build(keys, { falsePositiveRate, ...more });

test("an empty list matches nothing", () => {
  const filter = deserialize(build([], 0.5).serialize());
  expect(matches(filter, strangers(1000))).toBe(0);
  expect(filter.stats()).toEqual({ keyCount: 0, falsePositiveRate: 0, exceptions: 0 });
});

test("many duplicates are one key", () => {
  const key = utf8("only");
  const filter = build(Array(50_000).fill(key));
  expect([filter.keyCount, filter.capacity, filter.mightContain(key)]).toEqual([1, 1, true]);
  expect(filter.serialize()).toEqual(build([key]).serialize());
});

test("it cannot take more keys", () => {
  const filter = build([]);
  expect([filter.add, filter.addMany]).toEqual([undefined, undefined]);
});

test("lists of every small size, at any rate, lose no key and meet the rate", () => {
  const random = seeded(1);
  const failures = [];
  for (let size = 1; size < 5000; size += size < 300 ? 1 : 97) {
    const rate = [0.5, 1e-9, 2 ** -8][size % 10] ?? 0.5 * 2e-9 ** random();
    const keys = numbered(size, size);
    const filter = build(keys, rate);
    const { keyCount, falsePositiveRate } = filter.stats();
    if (matches(filter, keys) !== size || keyCount !== size || falsePositiveRate > rate) {
      failures.push({ size, rate });
    }
    filter.dispose();
  }
  expect(failures).toEqual([]);
});

test("the same sets give the same bytes, in any order and with any repeats", () => {
  const random = seeded(2);
  const jumbled = (keys) =>
    [...keys, ...keys.slice(0, 500)]
      .map((key) => [random(), key])
      .sort(([a], [b]) => a - b)
      .map(([, key]) => key);
  const [keys, exclude] = [named("key", 10_000), named("popular", 2000)];
  const file = build(keys, 0.01, { exclude }).serialize();
  const again = build(jumbled(keys), 0.01, { exclude: jumbled(exclude) });
  expect(sameBytes(again.serialize(), file)).toBe(true);
});

test("a salt gives other false positives", () => {
  const [keys, probes] = [numbered(1, 1000), strangers(10_000)];
  const [plain, salted] = [undefined, SALT].map((salt) => build(keys, 0.1, { salt }));
  const matching = [...probes].filter((key) => plain.mightContain(key));
  expect(matches(salted, matching) / matching.length).toBeLessThan(0.15);
});

test.each([0.5, 0.3, 0.02])("at %d, stats gives the rate that is measured", (rate) => {
  const filter = build(numbered(1, 20_000), rate);
  const expected = 200_000 * filter.stats().falsePositiveRate;
  const measured = matches(filter, strangers(200_000));
  expect(Math.abs(measured - expected)).toBeLessThan(4 * Math.sqrt(expected));
});

test.each([0.3, 1e-9])("at %d, a reader written from the format's page agrees", (rate) => {
  const filter = build(numbered(1, 20_000), rate, { salt: SALT, exclude: strangers(300) });
  const file = filter.serialize();
  expect(file[96]).toBeGreaterThan(1); // layers
  const keys = [...numbered(1, 500), ...strangers(1000)];
  expect(keys.map(readFilter(file))).toEqual(keys.map((key) => filter.mightContain(key)));
});

// Ten million keys are in tests/node/memory.
describe.each(perBuild([100_000, 1_000_000], [100_000]))("%d keys", (count) => {
  test.each([0.01, 0.001, 1e-6])("at %d take at most 1.06 times the bound", (rate) => {
    const keys = numbered(1, count);
    const filter = build(keys, rate);
    expect(8 * filter.serialize().length).toBeLessThanOrEqual(1.06 * count * Math.log2(1 / rate));
    expect(matches(filter, keys)).toBe(count);
    filter.dispose();
  });
});

test("the disposable e-mail domains at 0.1% fit in 161,000 bytes", () => {
  const domains = createRequire(import.meta.url)("disposable-email-domains");
  const keys = KeyBatch.fromStrings(domains, "caseless");
  const file = build(keys, 0.001, { keyRule: "caseless" }).serialize();
  expect(file.length).toBeLessThanOrEqual(161_000);
  expect(matches(deserialize(file), keys)).toBe(121_570);
});
