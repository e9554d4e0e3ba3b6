// What scenarios use inside their process.
import { createHash } from "node:crypto";
import { setTimeout } from "node:timers/promises";
import { seeded } from "./random.js";

const MIB = 2 ** 20;

/** The package gives no view of its memory, so this notes the one that it starts with. */
function watchMemory() {
  let memory;
  WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
    construct(Instance, args) {
      const instance = new Instance(...args);
      memory = Object.values(instance.exports).find((each) => each instanceof WebAssembly.Memory);
      return instance;
    },
  });
  return () => memory.buffer;
}

/** Without WebAssembly the core's memory is an ArrayBuffer; this fails as an engine would. */
export function limitArrayBuffers(limitMiB) {
  globalThis.ArrayBuffer = new Proxy(ArrayBuffer, {
    construct(Original, [size]) {
      if (size > limitMiB * MIB) throw new RangeError("Array buffer allocation failed");
      return new Original(size);
    },
  });
}

export function toolsFor(bloomery) {
  const { BloomFilter, FilterError, KeyBatch } = bloomery;
  const heap = watchMemory();
  const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");

  function* texts(prefix, count) {
    for (let i = 0; i < count; i++) yield `${prefix}-${i}`;
  }
  const named = (prefix, count) => KeyBatch.fromStrings(texts(prefix, count), "exact");
  const matches = (filter, keys) => filter.mightContainMany(keys).reduce((a, b) => a + b, 0);
  const ofSize = (bytes) => new BloomFilter({ hash: "xxh64", bitCount: 8 * bytes, hashCount: 3 });

  function outcome(call) {
    try {
      call();
      return "returned";
    } catch (error) {
      return error instanceof FilterError ? error.code : error.name;
    }
  }

  /** Makes filters of each size in turn until one is refused. Gives them, and each refusal. */
  function exhaust(...sizes) {
    const filters = [];
    const refusals = sizes.map((bytes) =>
      outcome(() => {
        for (;;) filters.push(ofSize(bytes));
      }),
    );
    return { filters, refusals };
  }

  /** A filter of each kind, with `keys` in it. */
  function everyKind(keys, hash = "xxh64") {
    const target = { hash, capacity: keys.length, falsePositiveRate: 0.01 };
    const filters = [
      BloomFilter.forCapacity(target),
      bloomery.CountingBloomFilter.forCapacity(target),
      new bloomery.ScalableBloomFilter({ ...target, initialCapacity: 10 }),
      new bloomery.RotatingBloomFilter({ ...target, rotateEveryMs: 1000, now: () => 0 }),
    ];
    const blocked = bloomery.BlockedBloomFilter.forCapacity({ ...target, hash: "xxh64" });
    for (const filter of [...filters, blocked]) filter.addMany(keys);
    const exclude = named("excluded", 300);
    const fixed = bloomery.StaticFilter.build(keys, { falsePositiveRate: 0.01, exclude });
    return [...filters, fixed, blocked];
  }

  return {
    ...{ MIB, everyKind, exhaust, heap, matches, named, ofSize, outcome, seeded, sha256 },
    heapMiB: () => heap().byteLength / MIB,
    pause: () => setTimeout(0),
  };
}
