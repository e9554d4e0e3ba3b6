// An address from 2 GiB up is negative as a 32-bit integer.
import { inChild } from "../../support/child.js";

/** Runs in the child. */
function scenario(bloomery, tools) {
  const { applyPatch, BloomFilter, createPatch, deserialize, StaticFilter, utf8 } = bloomery;
  const { MIB, everyKind, exhaust, heap, heapMiB, named, ofSize, outcome, sha256 } = tools;
  const [keys, probes] = [named("key", 3000), named("probe", 3000)];
  const long = new Uint8Array(MIB).fill(3);

  function everything(hash) {
    const all = everyKind(keys, hash);
    const [bloom, counting] = all;
    for (const filter of all.slice(0, 4)) filter.addMany([utf8("one"), long]);
    counting.removeKnownMember(long);
    const files = all.map((filter) => filter.serialize({ asOf: 5 }));
    const made = [
      ...files.map((file) => deserialize(file, { now: () => 0 })),
      BloomFilter.fromBits(bloom, bloom.bits()).union(counting.toBloomFilter()),
      bloom.clone(),
    ];
    const patch = createPatch(files[0], files[2]);
    const conflict = outcome(() =>
      StaticFilter.build(keys, { falsePositiveRate: 0.1, exclude: keys }),
    );
    const report = [...all, ...made].map((filter) => [
      ...[keys, probes].map((list) => sha256(filter.mightContainMany(list))),
      ...[keys.at(0), probes.at(0), long].map((key) => filter.mightContain(key)),
      ...[sha256(filter.serialize()), sha256(filter.salt), filter.stats(), filter.byteSize],
    ]);
    report.push(sha256(applyPatch(files[0], patch)), sha256(counting.counters()), conflict);
    report.push(bloom.positions(long), sha256(bloom.digest(long)), bloom.equals(made.at(-1)));
    for (const filter of [...all, ...made]) filter.dispose();
    return report;
  }
  const bothSchemes = () => ["blake2b", "xxh64"].map(everything);

  /** Where the memory holds a new filter, in MiB: found by a mark in its bits. */
  function addressMiB(fromMiB) {
    const mark = utf8(`marked from ${fromMiB}`.padEnd(1024));
    const filter = BloomFilter.fromBits({ bitCount: 8192, hashCount: 1 }, mark);
    const at = Buffer.from(heap(), fromMiB * MIB).indexOf(mark);
    filter.dispose();
    return at < 0 ? -1 : fromMiB + at / MIB;
  }

  const low = bothSchemes();
  // Take all the memory, to its last gap, and then free a part at a known height.
  const large = exhaust(128 * MIB);
  const rest = exhaust(MIB, 2 ** 12, 1);
  const sizeMiB = heapMiB();
  large.filters[17].dispose();
  const [middle, middleAt] = [bothSchemes(), addressMiB(2100)];
  rest.filters.push(...exhaust(MIB, 2 ** 12, 1).filters);
  large.filters.at(-1).dispose();
  // The only gap is too small for this, and its address plus this size is beyond 2^32.
  const tooLarge = outcome(() => ofSize(1024 * MIB));
  const [top, topAt] = [bothSchemes(), addressMiB(3800)];
  const refusals = [...large.refusals, ...rest.refusals, tooLarge];
  return { low, middle, middleAt, top, topAt, sizeMiB, refusals };
}

test("filters above 2 GiB and near 4 GiB give the answers and the bytes of low ones", async () => {
  const report = await inChild(scenario);
  expect(report.sizeMiB).toBeGreaterThan(4000);
  expect(new Set(report.refusals)).toEqual(new Set(["out-of-memory"]));
  expect(report.middleAt).toBeGreaterThan(2048);
  expect(report.topAt).toBeGreaterThan(3800);
  expect(report.middle).toEqual(report.low);
  expect(report.top).toEqual(report.low);
});
