import {
  BlockedBloomFilter,
  BloomFilter,
  deserialize,
  type Filter,
  type KeyBatch,
  StaticFilter,
} from "bloomery";
import { countMatches, measurement, saltFor } from "../../experiments/measure.js";
import { numberedKeys } from "../../sample.js";

export const KINDS = ["blocked", "bloom", "static"] as const;
export type Kind = (typeof KINDS)[number];

/** Enough probes for about 100 hits. */
const probesFor = (rate: number) => Math.round(100 / rate);
const PROBES_PER_BATCH = 10_000;

function build(kind: Kind, keys: KeyBatch, falsePositiveRate: number, salt: Uint8Array): Filter {
  if (kind === "static") return StaticFilter.build(keys, { falsePositiveRate, salt });
  const target = { capacity: keys.length, falsePositiveRate, salt, hash: "xxh64" } as const;
  const filter = (kind === "blocked" ? BlockedBloomFilter : BloomFilter).forCapacity(target);
  filter.addMany(keys);
  return filter;
}

/** Writes a file of each kind from the same keys, loads it again, and measures it. */
export function* compareKinds(settings: { keyCount: number; target: number; seed: number }) {
  const { keyCount, target, seed } = settings;
  const members = numberedKeys("member", keyCount);
  const samples = KINDS.map((kind) => {
    const built = build(kind, members, target, saltFor(seed));
    const file = built.serialize();
    built.dispose();
    return { kind, fileBytes: file.length, filter: deserialize(file), hits: 0 };
  });

  const probes = probesFor(target);
  for (let done = 0; done < probes; done += PROBES_PER_BATCH) {
    const outsiders = numberedKeys("outsider", PROBES_PER_BATCH, done);
    for (const sample of samples) sample.hits += countMatches(sample.filter, outsiders);
    yield { progress: done / probes };
  }

  return samples.map(({ kind, fileBytes, filter, hits }) => {
    const found = countMatches(filter, members);
    filter.dispose();
    return {
      kind,
      fileBytes,
      bitsPerKey: (8 * fileBytes) / keyCount,
      measured: measurement(hits, probes),
      found,
      canAdd: "add" in filter,
    };
  });
}
