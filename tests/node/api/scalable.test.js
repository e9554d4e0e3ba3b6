import { deserialize, plan } from "bloomery";
import { perBuild } from "../../support/per-build.js";
import { hex, matches, named, numbered } from "../../support/keys.js";
import { make, SCHEMES } from "../../support/kinds.js";

describe.each(SCHEMES)("%s", (hash) => {
  test.each([1, 5])("from %d keys, each stage takes twice as many as the last", (capacity) => {
    const filter = make("scalable", { hash, capacity });
    const keysByStage = [];
    for (const key of named("key", 200)) {
      const known = filter.mightContain(key);
      expect(filter.add(key)).toBe(!known);
      const stage = filter.stats().stages - 1;
      if (!known) keysByStage[stage] = (keysByStage[stage] ?? 0) + 1;
    }
    expect(keysByStage.slice(0, 5)).toEqual([1, 2, 4, 8, 16].map((times) => times * capacity));
    expect(matches(filter, named("key", 200))).toBe(200);
  });

  test("repeated keys use no capacity, even when the last stage is full", () => {
    const keys = named("key", 70);
    const filter = make("scalable", { hash, capacity: 10 }, keys);
    const [file, { byteSize }] = [hex(filter.serialize()), filter];
    filter.addMany([...keys, ...keys, ...keys]);
    expect(keys.some((key) => filter.add(key))).toBe(false);
    expect([hex(filter.serialize()), filter.byteSize]).toEqual([file, byteSize]);

    filter.addMany(named("more", 1));
    expect(filter.stats().stages).toBe(4);
    expect(filter.byteSize).toBeGreaterThan(byteSize);
  });

  test.each([0.99, 0.5, 1e-9])("a chain at the extreme rate %d loads again", (rate) => {
    const filter = make("scalable", { hash, capacity: 1, falsePositiveRate: rate }, named("k", 20));
    expect(matches(deserialize(filter.serialize()), named("k", 20))).toBe(20);
    expect(filter.stats().falsePositiveRate).toBeLessThan(rate);
  });
});

test.each([1, 10, perBuild(1000, 100)])(
  "grown 1,000 times from %d keys, it is at most 3 times a right-sized filter",
  (capacity) => {
    const target = { hash: "xxh64", falsePositiveRate: 0.001 };
    const keys = numbered(1, 1000 * capacity);
    const filter = make("scalable", { ...target, capacity }, keys);
    const rightSized = plan({ ...target, capacity: keys.length });
    expect(filter.byteSize).toBeLessThanOrEqual(3 * rightSized.byteSize);
    expect(filter.stats().overloaded).toBe(false);
    expect(matches(filter, keys)).toBe(keys.length);
  },
);
