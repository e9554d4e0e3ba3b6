// Prints, as JSON, how far the core's memory grows for one job. It never shrinks, so each job needs
// a process of its own. Run with --expose-gc.
import { keyLists, range, texts } from "./keys.js";

let memory;
WebAssembly.Instance = class extends WebAssembly.Instance {
  constructor(...args) {
    super(...args);
    memory = Object.values(this.exports).find((value) => value instanceof WebAssembly.Memory);
  }
};
const { BloomFilter, KeyBatch, StaticFilter } = await import("bloomery");

const KEYS = 1_000_000;
const keys = KeyBatch.fromStrings(texts(keyLists().ids, range(0, KEYS)), "exact");
const used = () => memory.buffer.byteLength;

function filled() {
  const filter = new BloomFilter({ bitCount: 2 ** 29, hashCount: 7, hash: "xxh64" });
  filter.addMany(keys);
  filter.mightContainMany(keys);
  return filter;
}

const jobs = {
  "beyond a 64 MiB payload, MB": () => -(filled().byteSize - used()) / 1e6,
  "to save it, in payloads": () => {
    const filter = filled();
    const before = used();
    filter.serialize();
    return (used() - before) / filter.byteSize;
  },
  "to build a static filter, bytes per key": () => {
    StaticFilter.build(keys, { falsePositiveRate: 0.01 });
    return used() / KEYS;
  },
  "allocated by a one-key query, bytes": () => {
    const [filter, key] = [filled(), keys.at(0)];
    const ask = (count) => {
      for (let i = 0; i < count; i++) filter.mightContain(key);
    };
    for (let i = 0; i < 100; i++) ask(10_000);
    // Few enough that even 100 bytes each would not set off a collection.
    const count = 10_000;
    globalThis.gc();
    const before = process.memoryUsage().heapUsed;
    ask(count);
    return (process.memoryUsage().heapUsed - before) / count;
  },
};

const name = process.argv[2];
console.log(JSON.stringify(name ? jobs[name]() : Object.keys(jobs)));
