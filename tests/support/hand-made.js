// Files that no writer of ours made. Each has a right checksum.
import { edit, f64, handMadeFile, seal, u64, zeros } from "./files.js";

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

const blocked = ({ m = 512, k = 8, bits = Array(64).fill(0xf7), ...header } = {}) =>
  handMadeFile({ kind: 6, ...header }, m, k, bits);

// The prefixes 1, 1 and 6. `bits` has their three low bits, and then the buckets 011, 0, 0 and 01.
function patchable({ precision = 3, count = 3, index = 0, bits = [0x33, 0x02], ...more } = {}) {
  const { padding = zeros(7), exceptions = [5, 2n ** 63n], ...header } = more;
  const body = [precision, count, [index, 0, 0, 0, ...bits, ...padding], ...exceptions];
  return handMadeFile({ kind: 7, ...TARGET, ...header }, ...body);
}

export const MAKERS = { bloom, counting, scalable, rotating, static: ribbon, blocked, patchable };

const NO_TARGET = [{ capacity: 0 }, { rate: 0 }];
export const IMPOSSIBLE = {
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
  blocked: [
    ...[BLAKE2B, { k: 7 }, { k: 9 }, { k: 2 ** 32 + 8 }, { m: 0, bits: [] }],
    ...[256, 511, 768, 2 ** 32 + 512].map((m) => ({ m })),
    { m: 384, bits: zeros(48) },
  ],
  patchable: [
    ...[{ rate: 0 }, { rate: 0.51 }, { rate: 9e-10 }, BLAKE2B],
    { rate: 0.37 }, // Three prefixes of eight would pass this target.
    ...[0, 2, 4, 58, 2 ** 32 + 3].map((precision) => ({ precision })),
    ...[0, 2, 4, 5, 2 ** 32 + 3].map((count) => ({ count })),
    ...[1e8, 1e8 + 1].map((count) => ({ count, precision: 57 })),
    { index: 1 },
    { bits: [0x31, 0x02] }, // out of order
    { bits: [0x1b, 0x02] }, // before the first bucket
    { bits: [0x33, 0x00] }, // too few
    { bits: [0x33, 0x03] }, // too many
    { bits: [0x33, 0x06] },
    { padding: [...zeros(6), 0x80] },
    { exceptions: [5, 5] },
  ],
};

/** The file as a later release might write it. */
export function fromLaterReleases(file) {
  const changes = [
    ...[0, 2].map((version) => [8, version]),
    [9, 1],
    ...[0, Object.keys(MAKERS).length + 1].map((kind) => [10, kind]),
    ...[0, 3].map((scheme) => [11, scheme]),
    ...[7, 255].map((keyRule) => [12, keyRule]),
    ...[4, 8, 16, 32, 64, 128].map((flag) => [13, flag]),
    ...[14, 15, 72, 73, 74, 75, 76, 77, 78, 79].map((reserved) => [reserved, 1]),
  ];
  return changes.map(([at, value]) => edit(file, at, [value]));
}

export function withImpossibleHeaders(file) {
  const flagged = edit(file, 13, [3]);
  return [
    ...[40, 48].map((at) => edit(file, at, u64(1))), // a stamp without its flag
    ...[40, 48, 56].flatMap((at) => [2 ** 53, 2 ** 63].map((n) => edit(flagged, at, u64(n)))),
    ...[1, 1.5, -0.5, -0, NaN, Infinity].map((rate) => edit(file, 64, f64(rate))),
    ...[0, file.length - 1].map((length) => edit(file, 16, u64(length))),
  ];
}

/** The file with its body ending at each offset, to one byte past its own end. */
export function withEveryEnd(file) {
  const content = [...file.subarray(0, -32), 0];
  return Array.from({ length: content.length - 79 }, (_, i) =>
    seal(content.slice(0, 80 + i).toSpliced(16, 8, ...u64(80 + i + 32))),
  );
}
