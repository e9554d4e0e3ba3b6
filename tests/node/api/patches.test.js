import { applyPatch, BloomFilter, createPatch } from "bloomery";
import fc from "fast-check";
import { perBuild } from "../../support/per-build.js";
import { outcome } from "../../support/errors.js";
import { checksumOf, edit, handMadePatch, u64, zeros } from "../../support/files.js";
import { hex, named, numbered, sameBytes } from "../../support/keys.js";
import { KINDS, make } from "../../support/kinds.js";
import { patchedContent } from "../../support/specification.js";

const [WHOLE, DELTA] = [1, 2];
const fileOf = (kind, count, stamp) =>
  make(kind, { hash: "xxh64", capacity: 200 }, numbered(1, count)).serialize(stamp);
const days = [0, 1, 2].map((day) => fileOf("bloom", 100 + 10 * day, { generation: day }));
const [first, second] = [createPatch(days[0], days[1]), createPatch(days[1], days[2])];

/** Makes the patch, checks all that holds for any patch, and returns it. */
function checkedPatch(from, to) {
  const patch = createPatch(from, to);
  expect(sameBytes(applyPatch(from, patch), to)).toBe(true);
  expect(sameBytes(applyPatch(to, patch), to)).toBe(true);
  expect(patch.length).toBeLessThanOrEqual(to.length + 96);
  return patch;
}

test("it works between files of any two kinds and sizes, as the format says", () => {
  const files = KINDS.flatMap((kind) => [fileOf(kind, 0), fileOf(kind, 250, { asOf: 9 })]);
  for (const [i, from] of files.entries()) {
    for (const [j, to] of files.entries()) {
      const patch = checkedPatch(from, to);
      if (Math.abs(i - j) > 1) continue;
      expect(sameBytes(patchedContent(from, patch), to.subarray(0, -32))).toBe(true);
    }
  }
});

test("it works for any changes to the bits: sparse, dense, or after long gaps", () => {
  const byte = fc.constantFrom(0, 0xff, 1, 0x80, 0x5a);
  const runs = fc.array(fc.tuple(byte, fc.nat(120)), { maxLength: 6 });
  const files = runs.map((list) => {
    const bits = Uint8Array.from([
      0,
      ...list.flatMap(([value, count]) => Array(count).fill(value)),
    ]);
    const shape = { hash: "xxh64", bitCount: 8 * bits.length, hashCount: 1 };
    return BloomFilter.fromBits(shape, bits).serialize();
  });
  fc.assert(
    fc.property(files, files, (from, to) => void checkedPatch(from, to)),
    { seed: 1, numRuns: perBuild(500, 60) },
  );
});

test("1,000 more keys in a filter of 100,000 cost at most 6.5 kB", () => {
  const filter = make("bloom", { hash: "xxh64", capacity: 110_000 }, numbered(1, 100_000));
  const from = filter.serialize({ generation: 1, asOf: 1_700_000_000_000 });
  filter.addMany(named("new", 1000));
  const to = filter.serialize({ generation: 2, asOf: 1_700_086_400_000 });
  expect(Math.round(to.length / 1000)).toBe(198);
  expect(checkedPatch(from, to).length).toBeLessThanOrEqual(6500);
});

test.each(["counting", "scalable", "rotating"])(
  "a few more keys in a %s file cost little",
  (kind) => {
    const to = fileOf(kind, 300);
    expect(checkedPatch(fileOf(kind, 297), to).length).toBeLessThan(to.length / 3);
  },
);

test("a static filter changes wholly, so its patch is about as long as the file", () => {
  const to = fileOf("static", 3100);
  expect(checkedPatch(fileOf("static", 3000), to).length).toBeGreaterThan(0.9 * to.length);
});

test("a tiny file can become a huge, empty one", () => {
  const huge = new BloomFilter({ bitCount: 2 ** 19, hashCount: 1 }).serialize();
  expect(checkedPatch(days[0], huge)[10]).toBe(WHOLE);
});

test("the header names the base and the result by checksum", () => {
  const body = [...first.subarray(96, -32)];
  expect(hex(first)).toBe(hex(handMadePatch({ mode: DELTA, from: days[0], to: days[1] }, body)));
});

test("a replay is harmless, and changes neither argument", () => {
  const [file, patch] = [days[0].slice(), first.slice()];
  const once = applyPatch(file, patch);
  const twice = applyPatch(once, patch);
  expect([twice, file, patch]).toEqual([days[1], days[0], first]);
  expect(twice.buffer).not.toBe(once.buffer);
  expect(applyPatch(twice, second)).toEqual(days[2]);
});

test.each([
  ["a skipped day", days[0], second],
  ["an old patch", days[2], first],
  ["the same bits under another stamp", fileOf("bloom", 100), first],
  ["a damaged base", days[0].with(100, ~days[0][100]), first],
  ["a damaged result", days[1].with(100, ~days[1][100]), first],
  ["the base's checksum alone", Uint8Array.from(checksumOf(days[0])), first],
  ["nothing", new Uint8Array(0), first],
])("%s is the wrong base", (_, file, patch) => {
  expect(outcome(() => applyPatch(file, patch))).toBe("wrong-base");
});

test("only whole files and patches are taken", () => {
  expect(() => applyPatch(first, days[0])).toThrow(/expected a bloomery patch, got a filter/);
  for (const [bad, code] of [
    [first, "not-a-filter"],
    [days[0].subarray(0, -1), "truncated"],
    [days[0].with(100, ~days[0][100]), "corrupt"],
  ]) {
    expect(outcome(() => createPatch(bad, days[1]))).toBe(code);
    expect(outcome(() => createPatch(days[1], bad))).toBe(code);
  }
});

describe("under a right checksum", () => {
  const [from, to] = days;
  const apply = (patch) => outcome(() => applyPatch(from, patch));
  const delta = [...first.subarray(96, -32)];
  const content = [...to.subarray(0, -32)];

  test("a hand-made whole patch applies", () => {
    expect(applyPatch(from, handMadePatch({ mode: WHOLE, from, to }, content))).toEqual(to);
  });

  test("a patch from a later release is unsupported", () => {
    const changes = [[8, 2], [10, 0], [10, 4], ...[11, 12, 13, 14, 15].map((at) => [at, 1])];
    const outcomes = changes.map(([at, value]) => apply(edit(first, at, [value])));
    expect(outcomes).toEqual(changes.map(() => "unsupported-version"));
  });

  test.each([
    0,
    31,
    111,
    to.length - 1,
    to.length + 1,
    2 ** 30,
    2 ** 32 + to.length,
    2n ** 64n - 1n,
  ])("a result length of %p is corrupt", (length) => {
    expect(apply(edit(first, 88, u64(length)))).toBe("corrupt");
    expect(apply(handMadePatch({ mode: WHOLE, from, to, resultLength: length }, content))).toBe(
      "corrupt",
    );
  });

  test.each([
    ["an empty delta", DELTA, []],
    ["a delta of no changes", DELTA, zeros(9)],
    ["a cut delta", DELTA, delta.slice(0, -2)],
    ["a delta with more after it", DELTA, [...delta, 0]],
    ["a delta with other changes", DELTA, delta.with(20, delta[20] ^ 1)],
    ["a count of 2^36 - 1 changes", DELTA, Array(40).fill(0xff)],
    [
      "a gap far beyond the file",
      DELTA,
      [1, ...zeros(6), 0xf0, 0xff, 0xff, 0xff, 0xff, 1, ...zeros(4)],
    ],
    ["other content", WHOLE, content.with(100, content[100] ^ 1)],
  ])("%s is corrupt", (_, mode, body) => {
    expect(apply(handMadePatch({ mode, from, to }, body))).toBe("corrupt");
  });
});
