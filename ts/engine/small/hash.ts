import { keyLength } from "../../common/checks.js";
import { copyIn, heap, input, INPUT_BYTES, inputAddress, module } from "./memory.js";

/** What cpp/wasm/query.cpp adds to a small module. */
interface HashingModule {
  hashInPlace(key: number, size: number): void;
}

export const HASH_BYTES = 8;

/** The key's unsalted XXH64, little-endian. The module must have been started. */
export function hashKey(key: Uint8Array, name = "key"): Uint8Array {
  const size = keyLength(name, key);
  let address = inputAddress;
  if (size <= INPUT_BYTES) {
    input.set(key);
  } else {
    const [copy, free] = copyIn(key, size, 0);
    free(); // nothing is allocated before the hash has been read
    address = copy;
  }
  (module as unknown as HashingModule).hashInPlace(address, size);
  // For so few bytes, a loop is several times faster than `slice`.
  const hash = new Uint8Array(HASH_BYTES);
  for (let i = 0; i < HASH_BYTES; i++) hash[i] = heap[address + i];
  return hash;
}
