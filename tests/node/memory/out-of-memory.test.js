import { inChild } from "../../support/child.js";

const SMALL_DEVICE = { limitMiB: 32 };
const OUT = "out-of-memory";

/** Runs in the child. */
function fillAndRecover({ deserialize, utf8 }, tools) {
  const { MIB, everyKind, exhaust, matches, named, ofSize, outcome } = tools;
  const keys = named("key", 100);
  const earlier = everyKind(keys);
  const { filters, refusals } = exhaust(4 * MIB);
  const last = filters.at(-1);
  last.addMany(keys);
  earlier[0].add(utf8("later"));
  const found = [...earlier, last].map((filter) => matches(filter, keys));
  const reloaded = deserialize(earlier[0].serialize()).mightContain(utf8("later"));
  last.dispose();
  return { refusals, found, reloaded, again: outcome(() => ofSize(4 * MIB)) };
}

test.each(["bloomery", "bloomery/no-wasm"])(
  "%s: it is an error, earlier filters work, and disposal makes room",
  async (entry) => {
    expect(await inChild(fillAndRecover, { entry, ...SMALL_DEVICE })).toEqual({
      refusals: [OUT],
      found: Array(7).fill(100),
      reloaded: true,
      again: "returned",
    });
  },
);

test("with no byte left, each call that needs one fails, and changes and leaks nothing", async () => {
  const report = await inChild(
    (bloomery, tools) => {
      const { applyPatch, createPatch, deserialize, KeyBatch, StaticFilter } = bloomery;
      const { MIB, everyKind, exhaust, matches, named, outcome, sha256 } = tools;
      const keys = named("key", 5000);
      const all = everyKind(keys);
      const [bloom, counting, scalable] = all;
      const files = all.map((filter) => filter.serialize());
      const patch = createPatch(files[0], files[1]);
      const long = new Uint8Array(MIB);
      const endingLong = KeyBatch.from([...named("new", 5000), long]);
      const exclude = named("excluded", 500);
      const more = named("more", 50_000);
      const reading = [
        ...all.map((filter) => () => filter.serialize()),
        ...files.map((file) => () => deserialize(file).dispose()),
        () => bloom.clone().dispose(),
        () => bloom.union(bloom).dispose(),
        () => counting.toBloomFilter().dispose(),
        () => StaticFilter.build(keys, { falsePositiveRate: 0.01, exclude }).dispose(),
        () => createPatch(files[0], files[1]),
        () => applyPatch(files[0], patch),
      ];
      const calls = [
        ...reading,
        () => bloom.mightContain(long),
        ...all.slice(0, 4).map((filter) => () => filter.add(long)),
        ...all.slice(0, 4).map((filter) => () => filter.addMany(endingLong)),
        () => scalable.addMany(more),
      ];

      function room() {
        const { filters } = exhaust(1);
        for (const filter of filters) filter.dispose();
        return filters.length;
      }
      room(); // which makes the memory grow to its limit
      const roomBefore = room();

      const crumbs = exhaust(2 ** 13).filters;
      const dust = exhaust(1).filters;
      const whenFull = calls.map(outcome);
      const found = all.map((filter) => matches(filter, keys));

      // A little more room each time, so that calls fail at each of their allocations in turn.
      for (const filter of dust) filter.dispose();
      const onTheWay = new Set();
      for (const crumb of crumbs.splice(-40)) {
        for (const call of reading) onTheWay.add(outcome(call));
        crumb.dispose();
      }
      for (const crumb of crumbs) crumb.dispose();
      const afterwards = reading.map(outcome);
      const unchanged = all.map((filter, i) => sha256(filter.serialize()) === sha256(files[i]));
      const lost = roomBefore - room();
      return { whenFull, found, onTheWay: [...onTheWay], afterwards, unchanged, lost };
    },
    { limitMiB: 3 },
  );

  expect(new Set(report.whenFull)).toEqual(new Set([OUT]));
  expect(report.found).toEqual(Array(6).fill(5000));
  expect(new Set(report.onTheWay)).toEqual(new Set([OUT, "returned"]));
  expect(new Set(report.afterwards)).toEqual(new Set(["returned"]));
  expect(report.unchanged).toEqual(Array(6).fill(true));
  expect(report.lost).toBe(0);
});

test("a scalable filter that cannot grow stays as it was, and grows once there is room", async () => {
  const report = await inChild(({ ScalableBloomFilter, utf8 }, tools) => {
    const { MIB, exhaust, matches, named, ofSize, outcome, sha256 } = tools;
    const options = { hash: "xxh64", initialCapacity: 20_000, falsePositiveRate: 1e-6 };
    const filter = new ScalableBloomFilter(options);
    const [first, many] = [named("first", 19_000), named("many", 280_000)];
    filter.addMany(first);
    const file = sha256(filter.serialize());

    // Room for the second stage and the third, but not the fourth.
    const spare = ofSize(0.625 * MIB);
    const { filters } = exhaust(MIB, 2 ** 14);
    spare.dispose();
    const batch = outcome(() => filter.addMany(many));
    const unchanged = sha256(filter.serialize()) === file;
    const roomReturned = outcome(() => filters.push(ofSize(0.5 * MIB)));
    filters.push(...exhaust(2 ** 14).filters);

    let added = 0;
    const single = outcome(() => {
      for (; ; added++) filter.add(utf8(`single-${added}`));
    });
    const refusedKeyMatches = filter.mightContain(utf8(`single-${added}`));
    const { stages } = filter.stats();

    for (const each of filters) each.dispose();
    filter.addMany(many);
    const found = [first, named("single", added), many].map((keys) => matches(filter, keys));
    return { batch, unchanged, roomReturned, single, refusedKeyMatches, stages, found };
  }, SMALL_DEVICE);

  expect(report).toEqual({
    batch: OUT,
    unchanged: true,
    roomReturned: "returned",
    single: OUT,
    refusedKeyMatches: false,
    stages: 1,
    found: [19_000, 1000, 280_000],
  });
});

test("an array whose last key is too long for the memory adds nothing, to any kind", async () => {
  const outcomes = await inChild(
    ({ asText }, { MIB, everyKind, named, outcome, sha256 }) => {
      const texts = Array.from({ length: 5000 }, (_, i) => `new-${i}`);
      const keys = [...named("new", 5000), new Uint8Array(16 * MIB)];
      const mutable = everyKind(named("key", 100)).filter((filter) => filter.addMany);
      return mutable.map((filter) => {
        const file = sha256(filter.serialize());
        return [
          outcome(() => filter.addMany(keys)),
          outcome(() => asText(filter).addMany([...texts, "x".repeat(16 * MIB)])),
          sha256(filter.serialize()) === file,
        ];
      });
    },
    { limitMiB: 8 },
  );
  expect(outcomes).toEqual(Array(5).fill([OUT, OUT, true]));
});

test("a million copies of one key take no room in a scalable filter", async () => {
  const report = await inChild(
    ({ KeyBatch, ScalableBloomFilter, utf8 }) => {
      const filter = new ScalableBloomFilter({ initialCapacity: 10, falsePositiveRate: 1e-9 });
      const copies = Array(1e6).fill(utf8("key"));
      filter.addMany(copies);
      filter.addMany(KeyBatch.from(copies));
      return [filter.mightContain(copies[0]), filter.stats().stages];
    },
    { limitMiB: 3 },
  );
  expect(report).toEqual([true, 1]);
});

test("bloomery/query: it is an error, earlier filters work, and disposal makes room", async () => {
  const report = await inChild(async (_, { MIB, matches, named, ofSize, outcome }) => {
    const { deserialize } = await import("bloomery/query");
    const [filter, keys] = [ofSize(4 * MIB), named("key", 100)];
    filter.addMany(keys);
    const file = filter.serialize();
    const loaded = [];
    const refusal = outcome(() => {
      for (;;) loaded.push(deserialize(file));
    });
    loaded.splice(1, 1)[0].dispose();
    loaded.push(deserialize(file));
    return { refusal, found: [...new Set(loaded.map((each) => matches(each, keys)))] };
  }, SMALL_DEVICE);
  expect(report).toEqual({ refusal: OUT, found: [100] });
});
