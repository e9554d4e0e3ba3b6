import {
  BlockedBloomFilter,
  BloomFilter,
  CountingBloomFilter,
  RotatingBloomFilter,
  ScalableBloomFilter,
  StaticFilter,
} from "bloomery";

export const SCHEMES = ["blake2b", "xxh64"];
export const CLASSES = {
  bloom: BloomFilter,
  counting: CountingBloomFilter,
  scalable: ScalableBloomFilter,
  rotating: RotatingBloomFilter,
  static: StaticFilter,
  blocked: BlockedBloomFilter,
};
export const KINDS = Object.keys(CLASSES);

/** Each [kind, scheme] that takes keys after it is made; and each that there is. */
export const MUTABLE = [
  ...KINDS.slice(0, 4).flatMap((kind) => SCHEMES.map((hash) => [kind, hash])),
  ["blocked", "xxh64"],
];
export const EVERY = [...MUTABLE, ["static", "xxh64"]];

/** A filter of any kind that holds `keys`. `capacity` is a scalable one's first. */
export function make(kind, options = {}, keys = []) {
  const { capacity, ...rest } = { capacity: 100, falsePositiveRate: 0.001, ...options };
  if (kind === "static") return StaticFilter.build(keys, rest);
  const filter = {
    bloom: () => BloomFilter.forCapacity({ ...rest, capacity }),
    counting: () => CountingBloomFilter.forCapacity({ ...rest, capacity }),
    scalable: () => new ScalableBloomFilter({ ...rest, initialCapacity: capacity }),
    rotating: () => new RotatingBloomFilter({ ...rest, capacity }),
    blocked: () => BlockedBloomFilter.forCapacity({ ...rest, capacity }),
  }[kind]();
  filter.addMany(keys);
  return filter;
}
