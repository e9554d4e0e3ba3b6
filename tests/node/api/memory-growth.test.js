import { BloomFilter, createPatch, deserialize, KeyBatch, utf8 } from "bloomery";
import { perBuild } from "../../support/per-build.js";
import { hex, matches, named, numbered, sameBytes } from "../../support/keys.js";
import { KINDS, make, SCHEMES } from "../../support/kinds.js";
import * as specification from "../../support/specification.js";

const keys = named("key", 50);

// These filters are kept, so that memory has to grow for each.
const kept = [];
const grow = (mebibytes) =>
  kept.push(new BloomFilter({ hash: "xxh64", bitCount: mebibytes * 2 ** 23, hashCount: 3 }));

test.each(KINDS)("%s: an iterator of keys may itself use filters and make memory grow", (kind) => {
  const list = numbered(1, 5000);
  const other = make("bloom", { hash: "xxh64" });
  function* busy() {
    let count = 0;
    for (const key of list) {
      if (count++ % 500 === 0) other.addMany(keys);
      if (count === 4500) grow(2);
      if (count === 100) deserialize(make("static", { keyRule: "text" }, keys).serialize());
      other.mightContain(keys[0]);
      yield key;
    }
  }
  const options = { hash: "xxh64", capacity: 5000 };
  const filter = make(kind, options, busy());
  expect(sameBytes(filter.serialize(), make(kind, options, list).serialize())).toBe(true);
  expect(matches(filter, busy())).toBe(5000);
});

test("an iterator may query the filter that it feeds", () => {
  const filter = make("scalable", { hash: "xxh64", capacity: 10 });
  function* unseen() {
    for (const key of numbered(1, 5000)) if (!filter.mightContain(key)) yield key;
  }
  filter.addMany(unseen());
  expect(matches(filter, numbered(1, 5000))).toBe(5000);
});

test("options may be getters that make filters of their own", () => {
  const plain = { hash: "xxh64", keyRule: "text", capacity: 50, falsePositiveRate: 0.01 };
  Object.assign(plain, { initialCapacity: 50, salt: new Uint8Array(16).fill(1) });
  const meddling = new Proxy(plain, {
    get: (target, name) => (make("bloom", { capacity: 7, keyRule: "caseless" }), target[name]),
  });
  for (const kind of KINDS) {
    const Class = make(kind).constructor;
    const create = (options) =>
      Class.forCapacity?.(options) ?? Class.build?.(keys, options) ?? new Class(options);
    expect(create(meddling).serialize()).toEqual(create(plain).serialize());
  }
});

test("results are copies, which outlast a 64 MiB filter", () => {
  const [filter, counting] = [make("bloom", {}, keys), make("counting", {}, keys)];
  const take = () => [
    filter.bits(),
    filter.salt,
    filter.serialize(),
    filter.digest(keys[0]),
    filter.mightContainMany(keys),
    counting.counters(),
    createPatch(filter.serialize(), counting.serialize()),
  ];
  const results = take();
  const before = results.map(hex);
  expect(results.map((bytes) => bytes.buffer.byteLength)).toEqual(results.map((b) => b.length));

  grow(64);
  kept.at(-1).addMany(keys);
  expect(results.map(hex)).toEqual(before);
  expect(take().map(hex)).toEqual(before);
  expect(matches(kept.at(-1), keys)).toBe(50);
});

// BLAKE2b without WebAssembly takes seconds over 32 MiB, so there it gets 256 KiB.
test.each(SCHEMES)("%s: a very long key counts to its last byte", (hash) => {
  const length = hash === "xxh64" ? 2 ** 25 : perBuild(2 ** 25, 2 ** 18);
  const long = new Uint8Array(length).fill(7);
  const filter = make("bloom", { hash });
  expect(filter.add(long)).toBe(true);
  const batch = KeyBatch.from([utf8("before"), long, utf8("after")]);
  expect([...filter.mightContainMany(batch)]).toEqual([0, 1, 0]);
  long[length - 1]++;
  expect(filter.mightContain(long)).toBe(false);
  const start = long.subarray(0, 2 ** 17 + 1);
  expect(hex(filter.digest(start))).toBe(hex(specification.digest({ hash }, start)));
});
