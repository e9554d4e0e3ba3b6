// The paths of the external sort that the command takes only with millions or billions of keys.
import { HashSpool } from "../../../ts/node/io/hash-spool.js";
import { asFlags } from "../../../ts/diagnostics/message.js";
import { Reporter } from "../../../ts/diagnostics/reporter.js";
import { entryLimit, warnOfSize } from "../../../ts/node/jobs/shard/sizes.js";
import { seeded } from "../../support/random.js";

test.each([
  ["all at once", undefined],
  ["in a room that must be compacted and grown", 8192],
])("hashes that went through the file come back sorted and distinct, %s", (_, room) => {
  const random = seeded(1);
  const below = (limit) => BigInt(Math.floor(random() * limit));
  // Three partitions: the first and the last have many values, and the other repeats a few,
  // which differ only in their upper halves.
  const hashes = BigUint64Array.from({ length: 90_000 }, (_, i) =>
    i % 3 === 0
      ? (5n << 54n) + (below(9) << 32n)
      : ((i % 3 === 1 ? 0n : 1023n) << 54n) + (below(200) << 32n) + below(200),
  );
  const spool = new HashSpool();
  try {
    for (let i = 0; i < hashes.length; i++) spool.add(new Uint8Array(hashes.buffer, 8 * i, 8));
    const expected = Buffer.from(BigUint64Array.from(new Set(hashes)).sort().buffer);
    for (let pass = 0; pass < 2; pass++) {
      const sorted = Buffer.concat(Array.from(spool.sorted(room), (piece) => piece.slice()));
      expect(sorted.equals(expected)).toBe(true);
    }
  } finally {
    spool.dispose();
  }
});

test("the limits on entries are those of the manual", () => {
  const limits = [0.001, 1e-7, 1e-8, 1e-9].map((targetRate) => entryLimit(targetRate).entries);
  expect(limits).toEqual([1e10, 1e10, 1_844_674_407, 184_467_440]);
});

test.each([
  [19_999, 1e9, 1, 0],
  [20_000, 1e6, 1, 1],
  [10_000, 1e6, 2, 1],
  [100, 1e9 + 1, 1, 1],
  [100, 6e8, 2, 1],
])(
  "%d shards of %d bytes in all, in %d builds, draw %d warnings",
  (shardCount, totalBytes, builds, count) => {
    const reporter = new Reporter(asFlags);
    warnOfSize({ shardCount, totalBytes }, builds, reporter);
    const warning = { code: "host-limit", message: expect.stringContaining("--shard-bytes") };
    expect(reporter.diagnostics).toEqual(Array(count).fill(warning));
  },
);
