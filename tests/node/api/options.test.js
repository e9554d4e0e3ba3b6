import {
  BloomFilter,
  CountingBloomFilter,
  expectedFalsePositiveRate,
  plan,
  planByteSize,
  ScalableBloomFilter,
  StaticFilter,
} from "bloomery";
import { thrown } from "../../support/errors.js";
import { SALT } from "../../support/keys.js";
import { CLASSES, FIXED, KINDS, make, SCHEMES } from "../../support/kinds.js";

const NOT_NUMBERS = [true, "8", 8n, null, undefined, [8]];
const NOT_SIZES = [0, -1, 1.5, NaN, Infinity, 2 ** 53, 2 ** 64 + 4096];

/** Each value must give an error of that class, which names the option; a number, itself too. */
function expectRefused(create, name, values, Class) {
  for (const value of values) {
    const error = thrown(() => create({ [name]: value }));
    expect(error).toBeInstanceOf(Class);
    expect(error.message.toLowerCase()).toContain(name.toLowerCase());
    if (typeof value === "number") expect(error.message).toContain(String(value));
  }
}

describe.each([
  ["new BloomFilter", (shape) => new BloomFilter(shape)],
  ["new CountingBloomFilter", (shape) => new CountingBloomFilter(shape)],
  ["fromBits", (shape) => BloomFilter.fromBits(shape, new Uint8Array(8))],
  ["expectedFalsePositiveRate", (shape) => expectedFalsePositiveRate(shape, 1)],
])("%s", (_, call) => {
  test.each(SCHEMES)("refuses a %s shape that is none", (hash) => {
    const create = (change) => call({ hash, bitCount: 64, hashCount: 3, ...change });
    expectRefused(create, "bitCount", NOT_NUMBERS, TypeError);
    expectRefused(create, "bitCount", [...NOT_SIZES, 2 ** 33 + 1, 2 ** 34, 2 ** 52], RangeError);
    expectRefused(create, "hashCount", NOT_NUMBERS, TypeError);
    expectRefused(create, "hashCount", [...NOT_SIZES, 65, 2 ** 32 + 1], RangeError);
    for (const shape of [undefined, null, 64]) expect(() => call(shape)).toThrow(TypeError);
  });

  test("needs a power of two for blake2b", () => {
    const create = (change) => call({ hashCount: 1, ...change });
    expectRefused(create, "bitCount", [3, 10, 63, 2 ** 32 + 64], RangeError);
  });
});

const target = { capacity: 100, falsePositiveRate: 0.01 };
const SIZED = [
  ...KINDS.map((kind) => [kind, (change) => make(kind, change)]),
  ["plan", (change) => plan({ ...target, ...change })],
  ...KINDS.map((kind) => [
    `planByteSize of ${kind}`,
    (change) => planByteSize(kind, { ...target, ...change }),
  ]),
];

describe.each(SIZED)("%s", (name, create) => {
  test("refuses nonsense sizing", () => {
    expectRefused(create, "falsePositiveRate", NOT_NUMBERS, TypeError);
    expectRefused(create, "falsePositiveRate", [0, 1, -0.1, 2, NaN, Infinity], RangeError);
    if (name === "static") return; // its capacity is its list
    const isOptional = (value) => name === "patchable" && value === undefined;
    expectRefused(
      create,
      "capacity",
      NOT_NUMBERS.filter((value) => !isOptional(value)),
      TypeError,
    );
    expectRefused(create, "capacity", NOT_SIZES, RangeError);
    for (const hash of SCHEMES) {
      expect(() => create({ hash, capacity: 2 ** 32 + 100 })).toThrow(RangeError);
      expect(() => create({ hash, capacity: 2 ** 53 - 1 })).toThrow(RangeError);
      expect(() => create({ hash, falsePositiveRate: Number.MIN_VALUE })).toThrow(RangeError);
    }
  });

  test("refuses an unknown rule or scheme, and a salt of another length", () => {
    expectRefused(create, "keyRule", ["lower", "", "toString"], RangeError);
    expectRefused(create, "keyRule", [0, null], TypeError);
    const salts = [0, 15, 17].map((length) => new Uint8Array(length));
    expectRefused(create, "salt", salts, RangeError);
    if (name === "static") return; // it has one scheme
    expectRefused(create, "hash", ["md5", "BLAKE2b"], RangeError);
    expectRefused(create, "hash", [1, null], TypeError);
  });
});

test("each kind has limits of its own", () => {
  const rotating = (change) => make("rotating", change);
  expectRefused(rotating, "generations", [...NOT_SIZES, 1, 1025, 2 ** 32 + 2], RangeError);
  expectRefused(rotating, "rotateEveryMs", NOT_SIZES, RangeError);
  for (const name of ["generations", "rotateEveryMs", "now"]) {
    expectRefused(rotating, name, ["2", null], TypeError);
  }
  expect(() => rotating({ capacity: 1e8, generations: 100 })).toThrow(RangeError);
  expect(() => new CountingBloomFilter({ bitCount: 2 ** 32, hashCount: 1 })).toThrow(RangeError);
  expectRefused((change) => make("static", change), "falsePositiveRate", [0.51, 9e-10], RangeError);
  expect(() => new ScalableBloomFilter(target)).toThrow(/initialCapacity/);
  expect(() => make("static", { hash: "blake2b" })).toThrow(RangeError);
  expect(() => StaticFilter.build([])).toThrow(TypeError);
  expect(() => new StaticFilter(target)).toThrow(/StaticFilter\.build/);
  expect(() => planByteSize("cuckoo", target)).toThrow(RangeError);
  const shape = { bitCount: 64, hashCount: 3 };
  const rate = ({ keyCount }) => expectedFalsePositiveRate(shape, keyCount);
  expectRefused(rate, "keyCount", [-1, NaN], RangeError);
});

describe.each(KINDS)("a %s filter", (kind) => {
  test("has the documented defaults", () => {
    const filter = make(kind, { salt: undefined, keyRule: undefined, hash: undefined });
    expect(filter).toBeInstanceOf(CLASSES[kind]);
    expect([filter.kind, filter.keyRule, filter.targetRate]).toEqual([kind, "exact", 0.001]);
    expect(filter.hash).toBe([...FIXED, "blocked"].includes(kind) ? "xxh64" : "blake2b");
    expect(filter.salt).toEqual(new Uint8Array(16));
    expect(filter.stamp).toEqual({});
  });

  test("shares its salt with nobody", () => {
    const salt = SALT.slice();
    const filter = make(kind, { salt });
    salt.fill(0);
    filter.salt.fill(0);
    expect(filter.salt).toEqual(SALT);
    expect(filter.serialize()).toEqual(make(kind, { salt: SALT }).serialize());
  });
});
