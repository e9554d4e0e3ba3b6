import { createHash } from "node:crypto";
import { BloomFilter } from "bloomery";
import { perBuild } from "../../support/per-build.js";
import { readJson } from "../../support/fixtures.js";
import { fromHex, hex, matches, named } from "../../support/keys.js";

const { filters, workedExample } = readJson("vectors.json");

describe.each(filters)("blake2b with m = $bitCount and k = $hashCount", (vector) => {
  const { bitCount, hashCount, saltHex } = vector;
  const shape = { bitCount, hashCount, salt: saltHex && fromHex(saltHex) };
  const keys = vector.keysHex.map(fromHex);

  test("gives the expected positions", () => {
    const filter = new BloomFilter(shape);
    expect(keys.map((key) => filter.positions(key))).toEqual(vector.positions);
  });

  test("sets the expected bits, one key at a time and in a batch", () => {
    const [single, batch] = [new BloomFilter(shape), new BloomFilter(shape)];
    for (const key of keys) single.add(key);
    batch.addMany(keys);
    expect(hex(single.bits())).toBe(vector.bitsHex);
    expect(hex(batch.bits())).toBe(vector.bitsHex);
  });

  test("finds the keys in the bare bits", () => {
    expect(matches(BloomFilter.fromBits(shape, fromHex(vector.bitsHex)), keys)).toBe(keys.length);
  });
});

test("the worked example", () => {
  const filter = new BloomFilter({ bitCount: 8192, hashCount: 7 });
  filter.addMany(named("user", 500));
  expect(matches(filter, named("user", 500))).toBe(500);
  expect(filter.byteSize).toBe(1024);
  expect(filter.stats().setBits).toBe(workedExample.setBits);
  expect(createHash("sha256").update(filter.bits()).digest("hex")).toBe(workedExample.bitsSha256);
  for (const count of perBuild([2000, 200_000], [2000])) {
    const expected = workedExample[`falsePositivesOfFirst${count}`];
    expect(matches(filter, named("outsider", count))).toBe(expected);
  }
});
