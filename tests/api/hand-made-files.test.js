// The reader without the writer. Every file here has a right checksum.
import { deserialize, utf8 } from "bloomery";
import { outcome } from "./support/errors.js";
import { edit, f64, handMadeFile, seal, u64, zeros } from "./support/files.js";
import { hex, named } from "./support/keys.js";
import { readFilter } from "./support/specification.js";

const BLAKE2B = { scheme: 1 };
const TARGET = { capacity: 2, rate: 0.5 };

// Each makes a right file, but for the fields that it is given.
const bloom = ({ m = 12, k = 2, bits = [0xa5, 0x07], ...header } = {}) =>
  handMadeFile({ kind: 1, ...header }, m, k, bits);

const counting = ({ m = 3, k = 1, counters = [0x0f, 0x02], ...header } = {}) =>
  handMadeFile({ kind: 2, ...header }, m, k, counters);

const stage = (m, k = 3) => [m, k, Array(Math.ceil(m / 8)).fill(0x0b)];
const scalable = ({ count = 2, keys = 4, stages = [stage(32), stage(64)], ...header } = {}) =>
  handMadeFile({ kind: 3, ...TARGET, ...header }, count, keys, ...stages.flat());

function rotating({ g = 2, period = 100, openedAt = 1000, changedAt = 1099, ...more } = {}) {
  const { m = 7, k = 1, slots = [1, 0, 2, 1000], bits = [0x01, 0x30], ...header } = more;
  const body = [g, period, openedAt, changedAt, m, k, ...slots, bits];
  return handMadeFile({ kind: 4, ...TARGET, ...header }, ...body);
}

function ribbon({ width = 1, layers = 1, blocks = 2, narrow = 1, codes = [1], ...more } = {}) {
  const { words = [12_345, 2n ** 63n + 99n, 777], exceptions = [5, 2n ** 63n], ...header } = more;
  const body = [7, width, layers, blocks, narrow, codes, ...words, ...exceptions];
  return handMadeFile({ kind: 5, ...TARGET, ...header }, ...body);
}

const MAKERS = { bloom, counting, scalable, rotating, static: ribbon };
const open = (file) => deserialize(file, { now: () => 1099 });

describe.each(Object.entries(MAKERS))("a %s file", (kind, create) => {
  const file = create();

  test("loads, answers as the format says, and saves as the same bytes", () => {
    const [filter, keys] = [open(file), named("key", 300)];
    const expected = keys.map(readFilter(file));
    expect(filter.kind).toBe(kind);
    expect(new Set(expected)).toEqual(new Set([true, false]));
    expect(keys.map((key) => filter.mightContain(key))).toEqual(expected);
    expect(hex(filter.serialize())).toBe(hex(file));
  });

  test("from a later release is unsupported", () => {
    const changes = [
      ...[
        [8, 0],
        [8, 2],
        [9, 1],
      ], // version
      ...[
        [10, 0],
        [10, 6],
        [11, 0],
        [11, 3],
        [12, 6],
        [12, 255],
      ], // kind, scheme, key rule
      ...[4, 8, 16, 32, 64, 128].map((flag) => [13, flag]),
      ...[14, 15, 72, 73, 74, 75, 76, 77, 78, 79].map((reserved) => [reserved, 1]),
    ];
    const outcomes = changes.map(([at, value]) => outcome(() => open(edit(file, at, [value]))));
    expect(outcomes).toEqual(changes.map(() => "unsupported-version"));
  });

  test("with an impossible header is corrupt", () => {
    const flagged = edit(file, 13, [3]);
    const files = [
      ...[40, 48].map((at) => edit(file, at, u64(1))), // a stamp without its flag
      ...[40, 48, 56].flatMap((at) => [2 ** 53, 2 ** 63].map((n) => edit(flagged, at, u64(n)))),
      ...[1, 1.5, -0.5, -0, NaN, Infinity].map((rate) => edit(file, 64, f64(rate))),
      ...[0, file.length - 1].map((length) => edit(file, 16, u64(length))),
    ];
    expect(files.map((each) => outcome(() => open(each)))).toEqual(files.map(() => "corrupt"));
  });

  test("whose body ends anywhere else is corrupt", () => {
    const content = [...file.subarray(0, -32), 0];
    // A static body may end after any exception.
    const rightEnds = (kind === "static" ? [32, 40, 48] : [32]).map((less) => file.length - less);
    const loaded = [];
    for (let end = 80; end <= content.length; end++) {
      const cut = content.slice(0, end).toSpliced(16, 8, ...u64(end + 32));
      const result = outcome(() => open(seal(cut)));
      if (result !== "corrupt") loaded.unshift([end, result]);
    }
    expect(loaded).toEqual(rightEnds.map((end) => [end, "returned"]));
  });
});

const NO_TARGET = [{ capacity: 0 }, { rate: 0 }];
const IMPOSSIBLE = {
  bloom: [
    ...[{ m: 0, k: 0, bits: [] }, { k: 0 }, { k: 13 }, { k: 2 ** 32 + 1 }, BLAKE2B],
    ...[2 ** 32 + 12, 2 ** 33, 2 ** 35 + 12, 2n ** 64n - 1n].map((m) => ({ m })),
    { bits: [0xa5, 0x17] },
  ],
  counting: [
    ...[{ k: 0 }, { k: 4 }, BLAKE2B, { counters: [0x0f, 0x12] }],
    ...[2 ** 31, 2 ** 32 + 3, 2n ** 62n + 3n].map((m) => ({ m })),
  ],
  scalable: [
    ...[...NO_TARGET, { count: 0, stages: [] }, { count: 33 }, { count: 2 ** 32 + 2 }, { keys: 5 }],
    // Stages far too small for their target: the next would be huge.
    ...[{ capacity: 2 ** 30 }, { capacity: 2 ** 32 + 2 }, { rate: 1e-9 }],
    { stages: [stage(32), stage(8)] },
    { stages: [stage(32), stage(64, 0)] },
    { stages: [stage(32), stage(59)] },
    { stages: [stage(32), stage(72)], ...BLAKE2B },
  ],
  rotating: [
    ...[...NO_TARGET, { g: 0 }, { g: 1 }, { g: 3 }, { g: 1025 }, { g: 2 ** 32 + 2 }],
    ...[{ period: 0 }, { period: 2 ** 53 }, { changedAt: 999 }, { changedAt: 1100 }],
    { openedAt: 2 ** 53, changedAt: 2 ** 53 },
    ...[{ m: 2 ** 33 }, { k: 8 }, BLAKE2B, { bits: [0x81, 0x30] }],
    { slots: [3, 0, 2, 1000] },
    { slots: [1, 5, 2, 1000] },
    { slots: [1, 0, 2, 1001] },
    { slots: [0, 0, 2, 1000] },
    { slots: [1, 0, 0, 1000], bits: [0x01, 0] },
  ],
  static: [
    ...[...NO_TARGET, { rate: 0.51 }, { rate: 9e-10 }, BLAKE2B],
    ...[{ width: 0 }, { width: 31, words: zeros(63) }, { width: 2 ** 32 + 1 }, { width: 30 }],
    ...[{ layers: 0 }, { layers: 2 }, { layers: 33 }, { layers: 2 ** 32 + 1 }],
    ...[0, 2 ** 22, 2 ** 26 + 2, 2 ** 32 + 2].map((blocks) => ({ blocks })),
    ...[{ narrow: 3 }, { narrow: 2 ** 32 + 1 }, { codes: [4] }],
    { exceptions: [5, 5] },
    { exceptions: [2n ** 63n, 5] },
  ],
};

describe.each(Object.keys(MAKERS))("a %s file is corrupt", (kind) => {
  test.each(IMPOSSIBLE[kind])("with %p", (fields) => {
    expect(outcome(() => open(MAKERS[kind](fields)))).toBe("corrupt");
  });
});

test("a full last stage grows on the next new key", () => {
  const filter = open(scalable());
  expect(filter.add(utf8("new"))).toBe(true);
  expect(filter.stats().stages).toBe(3);
  expect(open(filter.serialize()).mightContain(utf8("new"))).toBe(true);
});
