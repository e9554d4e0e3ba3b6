import { deserialize } from "bloomery";
import { named } from "../../support/keys.js";
import { KINDS, make } from "../../support/kinds.js";

const stamped = (kind, stamp) => deserialize(make(kind, {}, named("key", 5)).serialize(stamp));
const stamp = { generation: 7, asOf: 1_700_000_000_000 };

describe.each(KINDS)("a %s filter's stamp", (kind) => {
  test("comes back as given: absent, zero or the largest", () => {
    const most = Number.MAX_SAFE_INTEGER;
    for (const given of [{}, { generation: 0 }, { asOf: 0 }, { generation: most, asOf: most }]) {
      expect(Object.entries(stamped(kind, given).stamp)).toEqual(Object.entries(given));
    }
  });

  test("is kept by serialize unless one is given, which replaces all of it in the file alone", () => {
    const filter = stamped(kind, stamp);
    expect(deserialize(filter.serialize({ generation: 8 })).stamp).toEqual({ generation: 8 });
    expect(deserialize(filter.serialize({})).stamp).toEqual({});
    expect(filter.stamp).toEqual(stamp);
    expect(deserialize(filter.serialize()).stamp).toEqual(stamp);
  });
});

test.each(["generation", "asOf"])("%s is a whole number from 0", (name) => {
  const filter = make("bloom");
  for (const value of [-1, 1.5, NaN, Infinity, 2 ** 53]) {
    expect(() => filter.serialize({ [name]: value })).toThrow(RangeError);
  }
  for (const value of ["1", 1n, null, new Date(0)]) {
    expect(() => filter.serialize({ [name]: value })).toThrow(TypeError);
    expect(() => filter.serialize({ [name]: value })).toThrow(name);
  }
});

test("a stamp is an object, and a loaded one cannot be changed", () => {
  expect(() => make("bloom").serialize(7)).toThrow(TypeError);
  expect(() => (stamped("bloom", stamp).stamp.asOf = 0)).toThrow(TypeError);
});

test("a copy keeps the stamp", () => {
  expect(stamped("bloom", stamp).clone().stamp).toEqual(stamp);
  expect(stamped("counting", stamp).toBloomFilter().stamp).toEqual(stamp);
});

test.each([
  [stamp, { generation: 7, asOf: 5 }, { asOf: 5 }],
  [stamp, stamp, { asOf: stamp.asOf }],
  [stamp, { asOf: 0 }, { asOf: 0 }],
  [stamp, { generation: 7 }, {}],
  [{}, {}, {}],
])("combining %j and %j gives %j", (first, second, expected) => {
  const [a, b] = [stamped("bloom", first), stamped("bloom", second)];
  for (const result of [a.union(b), b.union(a), a.intersection(b), b.intersection(a)]) {
    expect(result.stamp).toEqual(expected);
    expect(deserialize(result.serialize()).stamp).toEqual(expected);
  }
});
