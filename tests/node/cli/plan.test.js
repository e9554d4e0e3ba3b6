import { BlockedBloomFilter, BloomFilter, CountingBloomFilter, planByteSize } from "bloomery";
import { report, run } from "../../support/command.js";

test("every kind is shown, at the size that it would have", async () => {
  const { plans } = await report("plan --capacity 100,000 --rate 1%");
  const sizes = Object.fromEntries(
    plans.map(({ kind, hash, byteSize }) => [`${kind} ${hash}`, byteSize]),
  );
  const target = { capacity: 100_000, falsePositiveRate: 0.01 };
  expect(Object.keys(sizes)).toHaveLength(11);
  expect(sizes).toMatchObject({
    "bloom blake2b": BloomFilter.forCapacity(target).byteSize,
    "bloom xxh64": BloomFilter.forCapacity({ ...target, hash: "xxh64" }).byteSize,
    "blocked xxh64": BlockedBloomFilter.forCapacity(target).byteSize,
    "patchable xxh64": planByteSize("patchable", target),
    "counting blake2b": CountingBloomFilter.forCapacity(target).byteSize,
  });
  expect(sizes["static xxh64"]).toBe(Math.min(...Object.values(sizes)));
});

test("a kind that cannot meet the target says so, beside those that can", async () => {
  const { status, stdout } = await run("plan --capacity 1000 --rate 1e-12 --hash xxh64");
  expect(status).toBe(0);
  expect(stdout).toMatch(/^static +xxh64 +- +- +\S/m);
  expect(stdout).toMatch(/^bloom +xxh64 +7,\d{3} +5\d\.\d /m);
});
