import { bundleOf } from "../../support/size.js";

test("BloomFilter and utf8, wasm included, are at most 40 kB minified and gzipped", () => {
  const { gzipped } = bundleOf("{ BloomFilter, utf8 }");
  expect(gzipped).toBeGreaterThan(15_000); // any less, and the wasm is not in the bundle
  expect(gzipped).toBeLessThanOrEqual(40_000);
});

test.each([
  ["bloomery/query", 9000],
  ["bloomery/no-wasm/query", 14_000],
])("fetchFilter and asText from %s are at most %d bytes", (entry, limit) => {
  const { gzipped } = bundleOf("{ fetchFilter, asText }", entry);
  expect(gzipped).toBeGreaterThan(4500); // any less, and the engine is not in the bundle
  expect(gzipped).toBeLessThanOrEqual(limit);
});

test("loadForeignFilter with asText and int64Key is at most 6 kB", () => {
  const { gzipped } = bundleOf("{ loadForeignFilter, asText, int64Key }", "bloomery/foreign");
  expect(gzipped).toBeGreaterThan(4500); // any less, and the wasm is not in the bundle
  expect(gzipped).toBeLessThanOrEqual(6000);
});

test("openRemoteFilter and asText from bloomery/query are at most 17 kB", () => {
  const { gzipped } = bundleOf("{ openRemoteFilter, asText }", "bloomery/query");
  expect(gzipped).toBeGreaterThan(12_000); // any less, and the engine is not in the bundle
  expect(gzipped).toBeLessThanOrEqual(17_000);
});

test.each(["bloomery/query", "bloomery/no-wasm/query"])(
  "fetchFilter from %s has neither the remote client nor the code that applies patches",
  (entry) => {
    const [fetching, following] = ["fetchFilter", "openRemoteFilter"].map((name) =>
      Buffer.from(bundleOf(`{ ${name} }`, entry).contents).toString(),
    );
    for (const mark of ["indexedDB", "IDBDatabase", "resultAddress"]) {
      expect([mark, fetching.includes(mark), following.includes(mark)]).toEqual([
        mark,
        false,
        true,
      ]);
    }
  },
);
