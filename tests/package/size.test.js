import { bundleOf } from "../bench/size.js";

test("BloomFilter and utf8, wasm included, are at most 38 kB minified and gzipped", () => {
  const { gzipped } = bundleOf("{ BloomFilter, utf8 }");
  expect(gzipped).toBeGreaterThan(15_000); // any less, and the wasm is not in the bundle
  expect(gzipped).toBeLessThanOrEqual(38_000);
});

test("loadForeignFilter with asText and int64Key is at most 6 kB", () => {
  const { gzipped } = bundleOf("{ loadForeignFilter, asText, int64Key }", "bloomery/foreign");
  expect(gzipped).toBeGreaterThan(4500); // any less, and the wasm is not in the bundle
  expect(gzipped).toBeLessThanOrEqual(6000);
});
