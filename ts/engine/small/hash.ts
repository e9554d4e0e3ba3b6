import { heap, inputAddress, module, withKey } from "./memory.js";

/** What cpp/wasm/query.cpp adds to a small module. */
interface HashingModule {
  hashInPlace(key: number, size: number): void;
}

export const HASH_BYTES = 8;

function hashAt(start: number, size: number): Uint8Array {
  const address = inputAddress + start;
  (module as unknown as HashingModule).hashInPlace(address, size);
  // For so few bytes, a loop is several times faster than `slice`.
  const hash = new Uint8Array(HASH_BYTES);
  for (let i = 0; i < HASH_BYTES; i++) hash[i] = heap[address + i];
  return hash;
}

/** The key's unsalted XXH64, little-endian. The module must have been started. */
export const hashKey = (key: Uint8Array, name = "key"): Uint8Array => withKey(name, key, hashAt);
