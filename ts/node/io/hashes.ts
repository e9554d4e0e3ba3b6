// The hash that places a key in a shard. It comes from the engine that a page uses for the same.
import { hashKey as hashInEngine } from "../../engine/small/hash.js";
import { startModule } from "../../engine/small/memory.js";
import { QUERY_MODULE } from "../../engine/small/view.js";

export { HASH_BYTES } from "../../engine/small/hash.js";

export function hashKey(key: Uint8Array): Uint8Array {
  startModule(QUERY_MODULE);
  return hashInEngine(key);
}
