import { inChild } from "../../support/child.js";

test("memory levels off over 5,000 dropped filters of 1 MiB, new or cloned", async () => {
  const { sizes, found } = await inChild(
    async (_, { MIB, everyKind, heapMiB, matches, named, ofSize, pause }) => {
      const keys = named("key", 100);
      const kept = everyKind(keys);
      const original = ofSize(MIB);
      const sizes = [];
      for (let count = 1; count <= 5000; count++) {
        (count % 2 === 0 ? ofSize(MIB) : original.clone()).addMany(keys);
        if (count % 20 === 0) await pause();
        if (count % 1000 === 0) sizes.push(heapMiB());
      }
      return { sizes, found: kept.map((filter) => matches(filter, keys)) };
    },
  );
  // Nothing forces a collection. Memory grows in steps of a fifth, so this allows for two more.
  expect(sizes[4]).toBeLessThanOrEqual(1.5 * sizes[0]);
  expect(sizes[4]).toBeLessThan(512);
  expect(found).toEqual(Array(6).fill(100));
});

test("a filter that was disposed of is not freed again when it is collected", async () => {
  const found = await inChild(async (_, { MIB, matches, named, ofSize, pause }) => {
    const keys = named("key", 100);
    let collected = 0;
    const registry = new FinalizationRegistry(() => collected++);
    const successors = Array.from({ length: 50 }, () => {
      const filter = ofSize(1000);
      registry.register(filter);
      filter.dispose();
      const successor = ofSize(1000);
      successor.addMany(keys);
      return successor;
    });
    for (; collected < 50; await pause()) ofSize(MIB);
    for (let i = 0; i < 100; i++, await pause()) ofSize(1000);
    return successors.map((filter) => matches(filter, keys));
  });
  expect(found).toEqual(Array(50).fill(100));
});

test("bloomery/query frees dropped filters too", async () => {
  const { sizeMiB, found } = await inChild(async (_, tools) => {
    const { MIB, heapMiB, matches, named, ofSize, pause } = tools;
    const { deserialize } = await import("bloomery/query");
    const keys = named("key", 100);
    const original = ofSize(MIB / 4);
    original.addMany(keys);
    const file = original.serialize();
    const kept = deserialize(file); // from here on, heapMiB is that of the small engine
    for (let count = 1; count <= 2000; count++) {
      deserialize(file);
      if (count % 20 === 0) await pause();
    }
    return { sizeMiB: heapMiB(), found: matches(kept, keys) };
  });
  expect(sizeMiB).toBeGreaterThan(5);
  expect(sizeMiB).toBeLessThan(250); // of the 500 MiB that were loaded
  expect(found).toBe(100);
});
