// Loads one shard into the small engine.
import { startModule } from "../../engine/small/memory.js";
import { openView, QUERY_MODULE } from "../../engine/small/view.js";
import { fileInShard, shardMismatch } from "../../formats/shard-layout.js";
import type { Build } from "../../formats/shard-manifest.js";
import type { ReadonlyFilter } from "../../readonly-filter.js";

/** Call it before `hashKey`. */
export const startEngine = (): void => startModule(QUERY_MODULE);

/** Loads a shard, if it is intact and is this one. Its keys are the hashes from `hashKey`. */
export function openShard(bytes: Uint8Array, build: Build, number: number): ReadonlyFilter {
  const file = fileInShard(bytes);
  const shard = openView(file);
  const error = shardMismatch(shard, file, build, number);
  if (!error) return shard;
  shard.dispose();
  throw error;
}
