// Reads a folder of shards from the disk, with the checks that a page makes.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Reporter } from "../../diagnostics/reporter.js";
import { andMore, counted, grouped } from "../../diagnostics/wording.js";
import { fileInShard, shardMismatch, shardOf, shardPath } from "../../formats/shard-layout.js";
import type { ShardManifest } from "../../formats/shard-manifest.js";
import { asText, FilterError, type KeyRule, StaticFilter } from "../../index.js";
import { inContext } from "../io/failures.js";
import { hashKey } from "../io/hashes.js";
import type { FilterSource } from "./source.js";

/** Holds every shard of 200 million keys at the default rate. */
const CACHE_BYTES = 2 ** 28;
const MAX_FAULTS_SHOWN = 3;

/** The chance that a non-member has the 64-bit hash of a member. It adds to a shard's own rate. */
export const collisionRate = (keyCount: number): number => keyCount / 2 ** 64;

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

/** The build that a manifest describes. A lookup reads a shard only when a key needs it. */
export class ShardFolder implements FilterSource {
  readonly kind = "sharded";
  readonly keyRule: KeyRule;
  readonly contents: { shardCount: number };
  readonly #cache = new Map<number, StaticFilter>();
  #cachedBytes = 0;

  constructor(
    readonly path: string,
    readonly manifest: ShardManifest,
    readonly reporter: Reporter,
  ) {
    this.keyRule = manifest.keyRule;
    this.contents = { shardCount: manifest.shardCount };
  }

  mightContainMany(texts: string[]): Uint8Array {
    const mightContain = (key: Uint8Array) => {
      const hash = hashKey(key);
      return this.#cached(shardOf(hash, this.manifest.shardCount)).mightContain(hash);
    };
    const mightContainMany = (keys: Iterable<Uint8Array>) =>
      Uint8Array.from(keys, (key) => +mightContain(key));
    return asText({ keyRule: this.keyRule, mightContain, mightContainMany }).mightContainMany(
      texts,
    );
  }

  async inspect() {
    const { publishedAt, previous } = this.manifest;
    return { ...(await this.survey()), publishedAt, previous };
  }

  async check(): Promise<FilterError | undefined> {
    const faults: FilterError[] = [];
    let faultCount = 0;
    const { keyCount, shardCount } = await this.survey(undefined, (error) => {
      if (++faultCount <= MAX_FAULTS_SHOWN) faults.push(error);
    });
    if (faultCount > 0) {
      const shown = faults.map(({ message }) => message.replace(/\.$/, ""));
      return new FilterError(
        faults[0].code,
        `${grouped(faultCount)} of ${counted(shardCount, "shard")} did not load: ` +
          `${andMore(shown, faultCount, "; ")}. Run bloomery shard again to restore the folder.`,
      );
    }
    if (keyCount === this.manifest.keyCount) return undefined;
    const counts = `${counted(this.manifest.keyCount, "key")}, but the shards hold ${grouped(keyCount)}`;
    return new FilterError("bad-manifest", `the manifest counts ${counts}`);
  }

  /** Reads and checks every shard. With `onFault`, it goes on past those that do not load. */
  async survey(
    afterEach?: () => Promise<void>,
    onFault?: (error: FilterError) => void,
  ): Promise<ShardSummary> {
    const { build, keyRule, stamp, shardCount, targetRate } = this.manifest;
    let [keyCount, totalBytes, largestShardBytes, sumOfRates] = [0, 0, 0, 0];
    for (let number = 0; number < shardCount; number++) {
      try {
        const { size, shard } = this.#read(number);
        keyCount += shard.keyCount;
        sumOfRates += shard.stats().falsePositiveRate;
        shard.dispose();
        totalBytes += size;
        largestShardBytes = Math.max(largestShardBytes, size);
      } catch (error) {
        if (!onFault || !(error instanceof FilterError) || error.code === "out-of-memory")
          throw error;
        onFault(error);
      }
      this.reporter.progress?.(`Checking: ${grouped(number)} of ${counted(shardCount, "shard")}`);
      await afterEach?.();
    }
    const sizes = { keyCount, shardCount, totalBytes, largestShardBytes };
    const expectedRate = sumOfRates / shardCount + collisionRate(keyCount);
    return { kind: "sharded", build, keyRule, ...stamp, ...sizes, targetRate, expectedRate };
  }

  dispose(): void {
    for (const shard of this.#cache.values()) shard.dispose();
    this.#cache.clear();
    this.#cachedBytes = 0;
  }

  #cached(number: number): StaticFilter {
    if (!this.#cache.has(number)) {
      if (this.#cachedBytes > CACHE_BYTES) this.dispose();
      const { size, shard } = this.#read(number);
      this.#cache.set(number, shard);
      this.#cachedBytes += size;
    }
    return this.#cache.get(number)!;
  }

  #read(number: number) {
    const path = join(this.path, shardPath(this.manifest.build, number));
    return inContext(path, () => {
      const bytes = readFileSync(path);
      const file = fileInShard(bytes);
      const shard = StaticFilter.deserialize(file);
      const error = shardMismatch(shard, file, this.manifest, number);
      if (!error) return { size: bytes.length, shard };
      shard.dispose();
      throw error;
    });
  }
}
