import { BloomFilter, deserialize } from "bloomery";
import { outcome, thrown } from "../../support/errors.js";
import { hex, matches, named, SALT } from "../../support/keys.js";
import { make, SCHEMES } from "../../support/kinds.js";

const COMBINATIONS = ["union", "intersection"];

describe.each(SCHEMES)("%s", (hash) => {
  const holding = (keys) => make("bloom", { hash, salt: SALT, keyRule: "text" }, keys);
  const sides = () => [holding(named("key", 60)), holding(named("key", 100, 40))];

  test("a union is the filter of all the keys", () => {
    const [a, b] = sides();
    expect(a.union(b).serialize()).toEqual(holding(named("key", 100)).serialize());
  });

  test("an intersection has the shared bits, so every shared key", () => {
    const [a, b] = sides();
    const [both, bits] = [a.intersection(b), b.bits()];
    expect(both.bits()).toEqual(a.bits().map((byte, i) => byte & bits[i]));
    expect(matches(both, named("key", 60, 40))).toBe(20);
  });

  test.each(COMBINATIONS)("%s changes neither side, and takes a filter with itself", (name) => {
    const [a, b] = sides();
    a[name](b).addMany(named("more", 10));
    expect([a, b].map((side) => side.bits())).toEqual(sides().map((side) => side.bits()));
    expect(a[name](a).equals(a)).toBe(true);
  });
});

const shape = { bitCount: 1024, hashCount: 5 };

test.each([
  ["bitCount", 2048, "1024", "2048"],
  ["hashCount", 6, "5", "6"],
  ["hash", "xxh64", "blake2b", "xxh64"],
  ["salt", new Uint8Array(16).with(15, 1), hex(new Uint8Array(16)), "0".repeat(31) + "1"],
  ["keyRule", "text", "exact", "text"],
])("another %s is incompatible, and the error gives both values", (name, value, ours, theirs) => {
  const [a, b] = [new BloomFilter(shape), new BloomFilter({ ...shape, [name]: value })];
  expect([a.isCompatible(b), b.isCompatible(a), a.equals(b)]).toEqual([false, false, false]);
  for (const combination of COMBINATIONS) {
    const error = thrown(() => a[combination](b));
    expect(error.code).toBe("incompatible");
    expect(error.message).toMatch(new RegExp(`${name}.*${ours}.*${theirs}`));
  }
});

test("equals looks at the bits, and not at stamps, capacities or targets", () => {
  const sized = make("bloom", {}, named("key", 5));
  const bare = BloomFilter.fromBits(sized, sized.bits());
  expect(deserialize(sized.serialize({ generation: 3 })).equals(bare)).toBe(true);
  const lastBit = new Uint8Array(128).with(127, 0x80);
  const [empty, other] = [new BloomFilter(shape), BloomFilter.fromBits(shape, lastBit)];
  expect([empty.isCompatible(other), empty.equals(other)]).toEqual([true, false]);
});

test.each(COMBINATIONS)("%s keeps the capacity and the target where both agree", (name) => {
  const sized = (capacity, falsePositiveRate) => make("bloom", { capacity, falsePositiveRate });
  const base = sized(1000, 0.01);
  const kept = (other) => {
    const { capacity, targetRate } = deserialize(base[name](other).serialize());
    return [capacity, targetRate];
  };
  expect(kept(sized(1000, 0.01))).toEqual([1000, 0.01]);
  expect(kept(sized(1001, 0.01))).toEqual([undefined, 0.01]);
  expect(kept(sized(1000, 0.011))).toEqual([1000, undefined]);
  expect(kept(new BloomFilter(base))).toEqual([undefined, undefined]);
});

test.each([...COMBINATIONS, "equals", "isCompatible"])("%s takes a live BloomFilter", (name) => {
  const filter = make("bloom");
  const imitation = Object.create(BloomFilter.prototype);
  for (const other of [undefined, null, 1, {}, filter.serialize(), make("counting"), imitation]) {
    expect(() => filter[name](other)).toThrow(TypeError);
  }
  const gone = filter.clone();
  gone.dispose();
  expect(outcome(() => filter[name](gone))).toBe("disposed");
});
