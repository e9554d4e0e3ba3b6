// Reads a folder of shards from the disk, with the code that a page uses.
import * as fs from "node:fs";
import { basename, dirname, join } from "node:path";
import { hashKey } from "../../engine/small/hash.js";
import { FilterError, type KeyRule, StaticFilter } from "../../index.js";
import { parseShardManifest, type ShardManifest } from "../../formats/shard-manifest.js";
import { openShard, startEngine } from "../../query/shards/shard.js";
import { SHARD_MAGIC, shardPath } from "../../formats/shard-layout.js";
import { ShardSet } from "../../query/shards/shard-set.js";
import { MANIFEST_NAME } from "../../formats/published-manifest.js";
import { badOption } from "../errors.js";
import { isSystemError, within } from "../failures.js";
import { collisionRate } from "./recipe.js";

/** Holds every shard of 200 million keys at the default rate. */
const CACHE_BYTES = 2 ** 28;

/** The folder, if `path` is one or is a manifest in one. Undefined if `path` is to be read as a file. */
export function shardFolderAt(path: string): string | undefined {
  if (path === "-") return undefined;
  const found = within(path, () => fs.statSync(path));
  if (found.isDirectory()) return path;
  if (/^\d+\.shard$/.test(basename(path))) {
    throw badOption(`${path} is only one shard. Give the folder that has ${MANIFEST_NAME}.`);
  }
  return basename(path) === MANIFEST_NAME ? dirname(path) : undefined;
}

/** Undefined if the folder has no manifest. */
export function readManifest(folder: string): ShardManifest | undefined {
  try {
    return parseShardManifest(fs.readFileSync(join(folder, MANIFEST_NAME)));
  } catch (error) {
    if (isSystemError(error, "ENOENT")) return undefined;
    throw error;
  }
}

/** What `inspect` and `shard` say of a build. */
export interface ShardSummary {
  kind: "sharded";
  build: string;
  keyRule: KeyRule;
  generation?: number;
  asOf?: number;
  keyCount: number;
  shardCount: number;
  /** Of all shards together. */
  totalBytes: number;
  largestShardBytes: number;
  targetRate: number;
  expectedRate: number;
}

/** The build that a manifest describes. `asText` works on it. */
export class ShardFolder {
  readonly kind = "sharded";
  readonly keyRule: KeyRule;
  readonly #shards: ShardSet;

  static open(path: string): ShardFolder {
    const manifest = within(join(path, MANIFEST_NAME), () => readManifest(path));
    if (manifest) return new ShardFolder(path, manifest);
    throw new FilterError(
      "file-failed",
      `${path} is a directory with no ${MANIFEST_NAME}. Give a filter file, or the --to of bloomery shard.`,
    );
  }

  constructor(
    readonly path: string,
    readonly manifest: ShardManifest,
  ) {
    startEngine();
    this.keyRule = manifest.keyRule;
    const load = (number: number) => Promise.resolve(number).then(() => this.#read(number).shard);
    this.#shards = new ShardSet(manifest, load, CACHE_BYTES);
  }

  async mightContain(key: Uint8Array): Promise<boolean> {
    return (await this.mightContainMany([key]))[0] === 1;
  }

  mightContainMany(keys: Iterable<Uint8Array>): Promise<Uint8Array> {
    return this.#shards.lookUp(Array.from(keys, (key) => hashKey(key)));
  }

  /**
   * Reads and checks every shard. `afterEach` gets the error of a shard that does not load, and may
   * throw it. The summary is of the shards that loaded.
   */
  async survey(
    afterEach: (number: number, error?: FilterError) => void | Promise<void>,
  ): Promise<ShardSummary> {
    const { build, keyRule, stamp, shardCount, targetRate } = this.manifest;
    let [keyCount, totalBytes, largestShardBytes, sumOfRates] = [0, 0, 0, 0];
    for (let number = 0; number < shardCount; number++) {
      let failure: FilterError | undefined;
      try {
        const { bytes, shard } = this.#read(number);
        shard.dispose();
        const filter = StaticFilter.deserialize(bytes.subarray(SHARD_MAGIC.length));
        keyCount += filter.keyCount;
        sumOfRates += filter.stats().falsePositiveRate;
        filter.dispose();
        totalBytes += bytes.length;
        largestShardBytes = Math.max(largestShardBytes, bytes.length);
      } catch (error) {
        if (!(error instanceof FilterError) || error.code === "out-of-memory") throw error;
        failure = error;
      }
      await afterEach(number, failure);
    }
    const sizes = { keyCount, shardCount, totalBytes, largestShardBytes };
    const expectedRate = sumOfRates / shardCount + collisionRate(keyCount);
    return { kind: "sharded", build, keyRule, ...stamp, ...sizes, targetRate, expectedRate };
  }

  #read(number: number) {
    const path = join(this.path, shardPath(this.manifest.build, number));
    return within(path, () => {
      const bytes = fs.readFileSync(path);
      return { bytes, shard: openShard(bytes, this.manifest, number) };
    });
  }
}
