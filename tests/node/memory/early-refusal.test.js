// WebAssembly's memory never shrinks, so its size afterwards shows any large allocation.
import { edit, handMadeFile, u64, zeros } from "../../support/files.js";
import { readBytes } from "../../support/fixtures.js";
import { inChild } from "../../support/child.js";

const target = { capacity: 1, rate: 0.5 };
const base = readBytes("v1/bloom-xxh64.bloom");

test("a short file or patch that claims a huge size is refused before any allocation", async () => {
  const files = [
    handMadeFile({ kind: 1 }, 2 ** 33, 1, zeros(8)),
    handMadeFile({ kind: 2 }, 2 ** 31, 1, zeros(8)),
    handMadeFile({ kind: 3, ...target }, 1, 0, 2 ** 33, 1, zeros(8)),
    handMadeFile({ kind: 3, ...target, capacity: 2 ** 28 }, 1, 2 ** 28, 64, 1, zeros(8)),
    handMadeFile({ kind: 4, ...target }, 2, 0, 0, 0, 2 ** 32, 1, 0, 0, 0, 0, zeros(8)),
    handMadeFile({ kind: 4, ...target }, 1024, 1, 0, 0, 2 ** 20, 1, zeros(64)),
    handMadeFile({ kind: 5, ...target }, 0, 30, 1, 2 ** 22, 0, zeros(64)),
    handMadeFile({ kind: 6 }, 2 ** 33, 8, zeros(32)),
    edit(base, 16, u64(2 ** 30)),
  ];
  const patches = ["delta", "whole"].map((mode) => {
    const patch = edit(readBytes(`v1/${mode}.patch`), 24, base.subarray(-32));
    return edit(patch, 88, u64(2 ** 30));
  });
  const [start, outcomes, end] = await inChild(
    ({ applyPatch, deserialize }, { heapMiB, outcome }, input) => {
      const base = Uint8Array.from(input.base);
      deserialize(base);
      const start = heapMiB();
      const outcomes = [
        ...input.files.map((file) => outcome(() => deserialize(Uint8Array.from(file)))),
        ...input.patches.map((patch) => outcome(() => applyPatch(base, Uint8Array.from(patch)))),
      ];
      return [start, outcomes, heapMiB()];
    },
    {
      input: {
        base: [...base],
        files: files.map((f) => [...f]),
        patches: patches.map((p) => [...p]),
      },
    },
  );
  expect(outcomes).toEqual([...Array(8).fill("corrupt"), "truncated", "corrupt", "corrupt"]);
  expect(end).toBe(start);
});

test("planning allocates nothing, and neither does a request past a limit", async () => {
  const [start, planned, refused, end] = await inChild((bloomery, { heapMiB, outcome }) => {
    const { BloomFilter, CountingBloomFilter, RotatingBloomFilter, planByteSize } = bloomery;
    const target = { hash: "xxh64", capacity: 1e8, falsePositiveRate: 0.01 };
    const filter = new BloomFilter({ bitCount: 8, hashCount: 1 });
    const start = heapMiB();
    const kinds = ["bloom", "counting", "scalable", "rotating", "static", "blocked"];
    const planned = kinds.map((kind) => planByteSize(kind, target));
    const refused = [
      () => new BloomFilter({ hash: "xxh64", bitCount: 2 ** 33 + 1, hashCount: 1 }),
      () => new BloomFilter({ bitCount: 2 ** 33, hashCount: 2 ** 33 + 1 }),
      () => BloomFilter.fromBits({ bitCount: 2 ** 33, hashCount: 1 }, new Uint8Array(1)),
      () => BloomFilter.forCapacity({ ...target, capacity: 1e9 }),
      () => new CountingBloomFilter({ hash: "xxh64", bitCount: 2 ** 31 + 1, hashCount: 1 }),
      () => new RotatingBloomFilter({ ...target, generations: 10 }),
      () => filter.add(new Uint8Array(2 ** 30 + 1)),
    ].map(outcome);
    return [start, planned, refused, heapMiB()];
  });
  expect(Math.min(...planned)).toBeGreaterThan(8e7);
  expect(refused).toEqual(Array(7).fill("RangeError"));
  expect(end).toBe(start);
});
