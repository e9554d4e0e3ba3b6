// The manifest of a folder of shards. See docs/internals/format.md.
import { describe } from "../common/checks.js";
import { FilterError } from "../common/errors.js";
import { KEY_RULES, type KeyRule } from "../keys/rules.js";
import { array, parseFields, parseStamp, refuse, whole } from "./manifest-fields.js";
import type { Stamp } from "../common/stamp.js";

const FORMAT = "bloomery-shards";
const VERSION = 1;

/** 2^21. Times the upper half of a hash, it is still exact in a double. */
export const MAX_SHARDS = 0x20_0000;
export const BUILD_ID = /^[0-9a-f]{16}$/;

/** What a shard is bound to. */
export interface Build {
  /** The build's id, which is also the name of its folder. */
  build: string;
  shardCount: number;
  keyRule: KeyRule;
  stamp: Stamp;
}

export interface ShardManifest extends Build {
  /** Distinct keys, in all shards together. */
  keyCount: number;
  targetRate: number;
  /** Epoch ms, and always above that of the manifest that it replaces. */
  publishedAt: number;
  /** The ids of the earlier builds that the folder keeps, newest first. */
  previous: string[];
}

export function formatShardManifest(manifest: ShardManifest): string {
  const { build, shardCount, keyRule, keyCount, targetRate, publishedAt, previous } = manifest;
  const fields = { format: FORMAT, version: VERSION, build, shardCount, keyRule, keyCount };
  const rest = { targetRate, ...manifest.stamp, publishedAt, previous };
  return `${JSON.stringify({ ...fields, ...rest }, null, 2)}\n`;
}

/**
 * Every known field is checked. Unknown ones are dropped, so that a later release may add some.
 *
 * @throws FilterError `bad-manifest`, or `unsupported-version`.
 */
export function parseShardManifest(bytes: Uint8Array): ShardManifest {
  const root = parseFields(new TextDecoder().decode(bytes), FORMAT, VERSION);
  const { keyRule, targetRate } = root;
  const shardCount = whole("shardCount", root.shardCount, 1);
  if (shardCount > MAX_SHARDS) refuse("shardCount", `at most ${MAX_SHARDS}`, shardCount);
  if (typeof keyRule !== "string") refuse("keyRule", "a string", keyRule);
  if (!KEY_RULES.includes(keyRule as KeyRule)) {
    const message = `the manifest has the keyRule ${describe(keyRule)}, which this release does not know`;
    throw new FilterError("unsupported-version", message);
  }
  if (typeof targetRate !== "number" || !(targetRate > 0 && targetRate < 1)) {
    refuse("targetRate", "above 0 and below 1", targetRate);
  }
  return {
    build: buildId("build", root.build),
    shardCount,
    keyRule: keyRule as KeyRule,
    stamp: Object.freeze(parseStamp("stamp", root)),
    keyCount: whole("keyCount", root.keyCount, 0),
    targetRate,
    publishedAt: whole("publishedAt", root.publishedAt, 0),
    previous: array("previous", root.previous).map((id, i) => buildId(`previous[${i}]`, id)),
  };
}

function buildId(name: string, value: unknown): string {
  if (typeof value === "string" && BUILD_ID.test(value)) return value;
  refuse(name, "16 lower-case hex digits", value);
}
