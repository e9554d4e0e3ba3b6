import { BloomFilter } from "../../index.js";
import type { Pack } from "./unsaved-keys.js";

/** The smallest filter, kept for its hash function. */
let hasher: BloomFilter | undefined;

/** XXH64, as text. */
export function digestOf(bytes: Uint8Array): string {
  hasher ??= new BloomFilter({ bitCount: 1, hashCount: 1, hash: "xxh64" });
  return String(hasher.digest(bytes));
}

/** A changed byte in a log would be a false "no", so an entry has a checksum as a file does. */
export function checksumOf(
  { bytes, offsets }: Omit<Pack, "id">,
  savedAt: number | undefined,
): string {
  const numbers = new Uint8Array(Float64Array.from([...offsets, savedAt ?? -1]).buffer);
  return [bytes, numbers].map(digestOf).join();
}
