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
