// Small valid inputs from which the fuzzers start.
import { readdirSync, readFileSync } from "node:fs";
import {
  BlockedBloomFilter,
  BloomFilter,
  CountingBloomFilter,
  createPatch,
  PatchableFilter,
  RotatingBloomFilter,
  ScalableBloomFilter,
  StaticFilter,
  utf8,
} from "bloomery";

const keys = (prefix, length) => Array.from({ length }, (_, i) => utf8(prefix + i));

/** For each kind and scheme, a file and a later one. */
function editions() {
  const mutable = ["blake2b", "xxh64"].flatMap((hash) => {
    const target = { hash, capacity: 6, falsePositiveRate: 0.1 };
    return [
      BloomFilter.forCapacity({ ...target, capacity: 200, salt: new Uint8Array(16).fill(7) }),
      new BloomFilter({ hash, bitCount: 4, hashCount: 3 }),
      CountingBloomFilter.forCapacity(target),
      new ScalableBloomFilter({ hash, initialCapacity: 2, falsePositiveRate: 0.1 }),
      new RotatingBloomFilter(target),
      new RotatingBloomFilter({ ...target, generations: 3, rotateEveryMs: 50, now: () => 1000 }),
    ];
  });
  mutable.push(BlockedBloomFilter.forCapacity({ capacity: 100, falsePositiveRate: 0.1 }));
  const grown = mutable.map((filter) =>
    [2, 16].map((count) => {
      filter.addMany(keys("key-", count));
      return filter.serialize({ generation: count, asOf: 1000 });
    }),
  );
  const options = { falsePositiveRate: 0.3, exclude: keys("other-", 12) };
  const built = (Class, ...counts) =>
    counts.map((count) => Class.build(keys("key-", count), options).serialize());
  return [
    ...grown,
    built(StaticFilter, 0, 5),
    built(StaticFilter, 200, 1500),
    // The second pair has one precision, and the others have two.
    built(PatchableFilter, 0, 5),
    built(PatchableFilter, 25, 35),
    built(PatchableFilter, 300, 400),
  ];
}

/** As patch.cpp reads them. */
const joined = (base, rest) =>
  Buffer.concat([Uint8Array.of(base.length & 255, base.length >> 8), base, rest]);

/** A patch's header, set to whole mode, which files this small never get. patch.cpp repairs it. */
const wholeHeader = (patch) => patch.subarray(0, 96).with(10, 1);

const FOREIGN = new URL("../fixtures/foreign/", import.meta.url);

export const seeds = {
  filter: () => editions().flat(),
  patch: () =>
    editions().flatMap(([from, to]) => [
      joined(from, to),
      joined(from, createPatch(from, to)),
      joined(to, createPatch(to, from)),
      joined(from, Buffer.concat([wholeHeader(createPatch(from, to)), to])),
    ]),
  foreign: () =>
    readdirSync(FOREIGN)
      .filter((name) => /\.(bin|gojson)$/.test(name))
      .map((name) => readFileSync(new URL(name, FOREIGN))),
};
