import { inChild } from "../../support/child.js";

/** Runs in the child. Every filter is disposed of, so what is not free at the end has leaked. */
function soak(bloomery, { everyKind, exhaust, heapMiB, matches, named, outcome, seeded }) {
  const { applyPatch, createPatch, deserialize, ScalableBloomFilter, StaticFilter } = bloomery;
  const random = seeded(1);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const lists = [1, 30, 300, 1000].map((count) => named(`of-${count}`, count));
  const long = new Uint8Array(150_000);
  const options = { falsePositiveRate: 0.01 };
  function* failing(keys) {
    yield* keys;
    throw new SyntaxError("from the source");
  }

  const live = [];
  const outcomes = new Set();
  let lost = 0;
  const actions = [
    ({ filter, keys }) => (lost += keys.length - matches(filter, keys)),
    ({ filter }) => filter.stats(),
    ({ filter }) => filter.hash === "xxh64" && filter.mightContainMany([long]),
    ({ filter, keys }) => filter.addMany?.(failing(keys)),
    ({ filter }) => filter.union?.(pick(live).filter).dispose(),
    ({ filter }) => (filter.clone?.() ?? filter.toBloomFilter?.())?.dispose(),
    ({ filter }) => filter.positions?.(long.subarray(0, 50)),
    ({ filter }) => deserialize(filter.serialize().with(100, 0x5a)).dispose(),
    ({ filter }) => StaticFilter.deserialize(filter.serialize()).dispose(),
    ({ keys }) => StaticFilter.build(keys, { ...options, exclude: keys }),
    ({ keys }) => StaticFilter.build(failing(keys), options),
    () => new ScalableBloomFilter({ ...options, initialCapacity: 2 ** 40 }),
    (entry) => {
      const file = entry.filter.serialize();
      entry.filter.dispose();
      entry.filter = deserialize(file, { now: () => 0 });
    },
    ({ filter }) => {
      const [from, to] = [filter, pick(live).filter].map((each) => each.serialize());
      applyPatch(pick([from, to, from.subarray(1)]), createPatch(from, to));
    },
  ];

  function round() {
    const keys = pick(lists);
    live.push(...everyKind(keys, pick(["blake2b", "xxh64"])).map((filter) => ({ filter, keys })));
    for (let i = 0; i < 40; i++) outcomes.add(outcome(() => pick(actions)(pick(live))));
    while (live.length > 50) live.splice(Math.floor(random() * live.length), 1)[0].filter.dispose();
  }

  /** How many tiny filters fit in all the memory there is. */
  function room() {
    for (const { filter } of live.splice(0)) filter.dispose();
    const { filters } = exhaust(1);
    for (const filter of filters) filter.dispose();
    return filters.length;
  }

  const sizes = [];
  for (let count = 1; count <= 500; count++) {
    round();
    if (count % 100 === 0) sizes.push(heapMiB());
  }
  room(); // which makes the memory grow to its limit
  const rooms = [room()];
  for (let count = 0; count < 250; count++) round();
  rooms.push(room());
  return { sizes, rooms, lost, outcomes: [...outcomes].sort() };
}

test("30,000 mixed operations, failures among them, end with flat memory", async () => {
  const { sizes, rooms, lost, outcomes } = await inChild(soak, { limitMiB: 3 });
  expect(outcomes).toEqual([
    ...["RangeError", "SyntaxError", "TypeError", "conflicting-key", "corrupt", "incompatible"],
    ...["returned", "wrong-base", "wrong-kind"],
  ]);
  expect(lost).toBe(0);
  expect(sizes.at(-1)).toBe(sizes[0]);
  // This shows leaks too small to make the memory grow.
  expect(rooms[0]).toBeGreaterThan(10_000);
  expect(rooms[1]).toBe(rooms[0]);
});
