import { applyPatch, asText, createPatch, deserialize, KeyBatch } from "bloomery";
import { PatchableFilter, planByteSize, utf8 } from "bloomery";
import * as query from "bloomery/query";
import fc from "fast-check";
import { outcome } from "../../support/errors.js";
import { edit, seal, u64 } from "../../support/files.js";
import { hex, matches, named, numbered, SALT, sameBytes, strangers } from "../../support/keys.js";
import { perBuild } from "../../support/per-build.js";
import { patchedContent, readFilter } from "../../support/specification.js";

const EDITS = 3;
const build = (keys, options) =>
  PatchableFilter.build(keys, { falsePositiveRate: 1e-4, ...options });
const fileOf = (keys, options, stamp) => build(keys, options).serialize(stamp);

function checkedPatch(from, to) {
  const patch = createPatch(from, to);
  expect(sameBytes(applyPatch(from, patch), to)).toBe(true);
  return patch;
}

describe("a filter", () => {
  test("finds every member at every small size, in both engines and by the format's page", () => {
    for (let count = 0; count < 400; count += 1 + (count >> 3)) {
      const keys = named("member", count);
      const file = fileOf(keys, { falsePositiveRate: [0.5, 0.3, 0.01, 1e-9][count % 4] });
      const probes = [...keys, ...named("probe", 30)];
      const expected = probes.map(readFilter(file)).map(Number);
      expect(expected.slice(0, count)).not.toContain(0);
      for (const load of [deserialize, query.deserialize]) {
        expect([...load(file).mightContainMany(probes)]).toEqual(expected);
      }
    }
  });

  test("has the same bytes for any order and any repeats", () => {
    const keys = named("key", 500);
    const filter = build([...keys.toReversed(), ...keys]);
    expect(filter.keyCount).toBe(500);
    expect(hex(filter.serialize())).toBe(hex(fileOf(keys)));
  });

  // 2^24 × 0.0001 is 1,677.7.
  test.each([
    [839, undefined, 24],
    [1677, undefined, 24],
    [1678, undefined, 25],
    [10, 1678, 25],
    [1678, 10, 25],
    [0, undefined, 1],
  ])("of %d keys, with a capacity of %s, has a precision of %d", (count, capacity, precision) => {
    const filter = deserialize(fileOf(numbered(1, count), { capacity }));
    expect([filter.precision, filter.capacity]).toEqual([precision, capacity]);
    expect(filter.stats().falsePositiveRate).toBeLessThanOrEqual(1e-4);
  });

  test("reports the rate that it has", () => {
    const filter = build(numbered(1, 3000), { falsePositiveRate: 0.1 });
    const { falsePositiveRate, ...counts } = filter.stats();
    expect(counts).toEqual({ keyCount: 3000, exceptions: 0 });
    expect(matches(filter, strangers(50_000)) / 50_000).toBeCloseTo(falsePositiveRate, 2);
  });

  test("takes at most 16.6 bits per key, from 50,000 to 150,000 keys", () => {
    const bitsPerKey = (capacity) =>
      (8 * (112 + planByteSize("patchable", { capacity, falsePositiveRate: 1e-4 }))) / capacity;
    const counts = Array.from({ length: 1001 }, (_, i) => 50_000 + 100 * i);
    // These two are the first at their precision.
    expect(Math.max(...[...counts, 53_688, 107_375].map(bitsPerKey))).toBeLessThanOrEqual(16.6);
    expect((8 * fileOf(numbered(1, 53_688)).length) / 53_688).toBe(bitsPerKey(53_688));
  });

  test("excludes keys, and names one that is in both lists", () => {
    const [keys, exclude] = [named("member", 500), named("excluded", 500)];
    const filter = build(keys, { falsePositiveRate: 0.25, exclude });
    expect([matches(filter, keys), matches(filter, exclude)]).toEqual([500, 0]);
    expect(filter.stats().exceptions).toBeGreaterThan(50);
    expect(() => build(keys, { exclude: [utf8("member-7")] })).toThrow(/"member-7" is in both/);
  });

  test("stops at an allowed name, in both engines", () => {
    const names = (...list) => KeyBatch.fromStrings(list, "domain");
    const file = fileOf(names("host.example"), { allow: names("good.host.example") });
    const asked = ["bad.host.example", "good.host.example", "www.good.host.example"];
    for (const text of [asText(deserialize(file)), query.asText(query.deserialize(file))]) {
      expect(asked.map((name) => text.mightContain(name))).toEqual([true, false, false]);
    }
  });

  test("refuses a target past its limits", () => {
    for (const options of [{ falsePositiveRate: 0.51 }, { falsePositiveRate: 9e-10 }]) {
      expect(() => build([], options)).toThrow(/from 1e-9 to 0.5/);
    }
    expect(() => build([], { capacity: 1e8 + 1 })).toThrow(/at most 100000000 keys/);
    expect(build([], { capacity: 1e8, falsePositiveRate: 1e-9 }).precision).toBe(57);
    expect(() => new PatchableFilter({})).toThrow(/PatchableFilter\.build/);
  });
});

describe("a patch", () => {
  test("leads between any two lists, settings and exceptions, as the format says", () => {
    const pool = named("key", 150);
    const files = fc
      .record({
        keys: fc.subarray(pool.slice(0, 100)),
        exclude: fc.subarray(pool.slice(100, 145)),
        allow: fc.subarray(pool.slice(145)),
        falsePositiveRate: fc.constantFrom(0.5, 0.4, 0.01, 1e-9),
        capacity: fc.constantFrom(undefined, undefined, 300, 1e8),
      })
      .map(({ keys, ...options }) => fileOf(keys, options, { generation: keys.length }));
    let editCount = 0;
    const check = (from, to) => {
      const patch = checkedPatch(from, to);
      expect(hex(patchedContent(from, patch))).toBe(hex(to.subarray(0, -32)));
      if (patch[10] === EDITS) editCount++;
    };
    const numRuns = perBuild(300, 30);
    fc.assert(fc.property(files, files, check), { seed: 1, numRuns });
    expect(editCount).toBeGreaterThan(numRuns / 2);
  });

  test.each(
    perBuild(
      [
        [0, 0],
        [1, 1],
        [10, 25],
        [30, 0],
        [0, 60],
        [3000, 0],
        [0, 40_000],
      ],
      [[10, 25]],
    ),
  )("for %d added and %d removed keys is within its bound", (added, removed) => {
    const stamp = (day) => ({ generation: 1.8e9 + 86_400 * day, asOf: 1.8e12 + 86_400_000 * day });
    const from = fileOf(numbered(1, 147_000), {}, stamp(0));
    const keys = [...numbered(1, 147_000 - removed), ...numbered(2, added)];
    const patch = checkedPatch(from, fileOf(keys, {}, stamp(1)));
    expect(patch.length).toBeLessThanOrEqual(3.5 * added + 1.6 * removed + 250);
  });

  test("takes removed keys away", () => {
    const [from, to] = [named("key", 1000), named("key", 900)].map((keys) => fileOf(keys));
    const filter = deserialize(applyPatch(from, createPatch(from, to)));
    expect(matches(filter, named("key", 1000, 900))).toBe(0);
  });

  test("costs one bit per key when the precision rises, and nothing when it falls", () => {
    const [fewer, more] = [13_421, 13_422].map((count) => build(numbered(1, count)));
    expect(more.precision).toBe(fewer.precision + 1);
    const [low, high] = [fewer.serialize(), more.serialize()];
    expect(checkedPatch(low, high).length).toBeLessThan(13_422 / 8 + 250);
    expect(checkedPatch(high, low).length).toBeLessThan(250);
  });

  test("does not repeat the allowed names that stay", () => {
    const [from, to] = [200, 201].map((count) => fileOf([], { allow: named("allowed", count) }));
    expect(checkedPatch(from, to).length).toBeLessThan(250);
  });

  test("is about as long as the file if the salt changes", () => {
    const [from, to] = [{}, { salt: SALT }].map((options) => fileOf(numbered(1, 3000), options));
    expect(checkedPatch(from, to).length / to.length).toBeCloseTo(1, 0);
  });

  describe("with a right checksum of its own", () => {
    const options = { falsePositiveRate: 0.3, exclude: named("other", 12) };
    const [from, to] = [named("key", 38), named("key", 50, 5)].map((keys) => fileOf(keys, options));
    const patch = createPatch(from, to);
    const resultOf = (changed) => {
      let result;
      const code = outcome(() => (result = applyPatch(from, changed)));
      return result && sameBytes(result, to) ? "the right file" : code;
    };

    test("and any bit of its body flipped is corrupt, unless the bit is unused", () => {
      expect(patch[10]).toBe(EDITS);
      const results = [];
      for (let at = 96; at < patch.length - 32; at++) {
        for (let bit = 0; bit < 8; bit++) {
          results.push(resultOf(edit(patch, at, [patch[at] ^ (1 << bit)])));
        }
      }
      // The padding, and the parameters of empty lists.
      const harmless = results.filter((result) => result !== "corrupt");
      expect(harmless.filter((result) => result !== "the right file")).toEqual([]);
      expect(harmless.length).toBeLessThan(results.length / 10);
    });

    test("and any other length is corrupt", () => {
      const content = [...patch.subarray(0, -32), 0];
      const results = [];
      for (let end = 96; end <= content.length; end++) {
        const cut = seal(content.slice(0, end).toSpliced(16, 8, ...u64(end + 32)));
        if (cut.length !== patch.length) results.push(resultOf(cut));
      }
      for (const length of [112, 127, 128, to.length - 8, to.length + 1, to.length + 8, 2 ** 30]) {
        results.push(resultOf(edit(patch, 88, u64(length))));
      }
      expect(new Set(results)).toEqual(new Set(["corrupt"]));
    });
  });
});
