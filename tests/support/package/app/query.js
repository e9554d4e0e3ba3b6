// What every platform runs. It takes the package's exports, however the platform loaded them.

/** Answers for a member and an outsider, and the checksum of the file, for each of three filters. */
export function query({ BloomFilter, StaticFilter, deserialize, utf8 }) {
  const keys = Array.from({ length: 101 }, (_, i) => utf8(`ключ-${i}`));
  const target = { capacity: 1000, falsePositiveRate: 0.001 };
  const growing = ["blake2b", "xxh64"].map((hash) => BloomFilter.forCapacity({ ...target, hash }));
  for (const filter of growing) filter.addMany(keys);
  return [...growing, StaticFilter.build(keys, { falsePositiveRate: 1e-6 })]
    .map((filter) => {
      const file = filter.serialize();
      const loaded = deserialize(file);
      const checksum = file.subarray(-8).join(".");
      return `${loaded.mightContain(keys[7])} ${loaded.mightContain(utf8("outsider"))} ${checksum}`;
    })
    .join("; ");
}

/** What `use` gives, or the code of the package's error that it throws. */
export async function outcome({ FilterError }, use) {
  try {
    return await use();
  } catch (error) {
    return error instanceof FilterError ? error.code : String(error);
  }
}
