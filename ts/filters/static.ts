import { checkChoice, checkObject, describe } from "../checks.js";
import type { Address } from "../engine/core.js";
import { lastError, must } from "../engine/failure.js";
import { Handle } from "../engine/handle.js";
import { core, results } from "../engine/memory.js";
import { forEachChunk } from "../engine/transfer.js";
import { FilterError } from "../errors.js";
import { KeyBatch, type Keys } from "../keys/batch.js";
import { batches, checkKeys, forEachPart } from "../keys/packed.js";
import { BaseFilter } from "./filter.js";
import { load } from "./load.js";
import { checkRate, configure, type Common } from "./settings.js";

export interface StaticOptions extends Omit<Common, "hash"> {
  /** From 1e-9 to 0.5. */
  falsePositiveRate: number;
  /** Keys that must answer "no". */
  exclude?: Keys | undefined;
}

function conflict(key: Uint8Array): FilterError {
  let end = 256;
  while (end > 252 && key[end] >> 6 === 2) end--; // not in the middle of a character
  const start = key.subarray(0, end);
  const escaped = Array.from(start, (byte) => "%" + byte.toString(16).padStart(2, "0")).join("");
  let shown: string;
  try {
    shown = describe(decodeURIComponent(escaped));
  } catch {
    shown = `0x${escaped.replaceAll("%", "")}`; // not UTF-8
  }
  const error = new FilterError(
    "conflicting-key",
    `the key ${shown} is in both keys and exclude, or has the 64-bit hash of a member`,
  );
  error.key = key;
  return error;
}

function solve(builder: Address, keys: Keys, exclude: Keys): Handle {
  const feed = (list: Keys, name: "includeChunk" | "excludeChunk") =>
    forEachPart(list, (part) =>
      forEachChunk(part, (address, count) => must(core()[name](builder, address, count))),
    );
  feed(keys, "includeChunk");
  // Kept, so that a conflict can be named.
  const excluded = batches.has(exclude) ? (exclude as KeyBatch) : KeyBatch.from(exclude);
  feed(excluded, "excludeChunk");

  const built = core().build(builder);
  if (built !== 0) return new Handle(built);
  const error = lastError();
  const isConflict = error instanceof FilterError && error.code === "conflicting-key";
  throw isConflict ? conflict(excluded.at(results()[3]) as Uint8Array) : error;
}

/**
 * The smallest filter for a list that is known in advance: a Ribbon filter, about 30% smaller than
 * a Bloom filter of the same rate. It takes no keys after it is built.
 *
 * @example
 * const keys = KeyBatch.fromStrings(domains, "caseless");
 * const filter = StaticFilter.build(keys, { falsePositiveRate: 0.001 });
 */
export class StaticFilter extends BaseFilter {
  declare readonly kind: "static";
  readonly #handle: Handle;
  /** The number of distinct keys. */
  readonly keyCount: number;

  /** @internal */
  constructor(handle: Handle) {
    if (!(handle instanceof Handle)) throw new TypeError("use StaticFilter.build(keys, options)");
    super(handle);
    this.#handle = handle;
    this.keyCount = this.capacity ?? 0;
  }

  /**
   * Builds the filter of `keys`, and rechecks both lists against it. The same sets give the same
   * bytes, in any order and with any repeats. The default `keyRule` is that of a `KeyBatch`.
   *
   * @throws FilterError `conflicting-key` if a key is in both lists.
   */
  static build(keys: Keys, options: StaticOptions): StaticFilter {
    const { salt, exclude = [] } = checkObject("options", options);
    const { keyRule = batches.has(keys) ? (keys as KeyBatch).keyRule : undefined } = options;
    checkChoice("hash", (options as Common).hash ?? "xxh64", ["xxh64"]);
    const settings = configure({ salt, keyRule }, 0, checkRate(options));
    const builder = must(core().newBuilder());
    try {
      checkKeys("keys", keys, settings.keyRule);
      checkKeys("exclude", exclude, settings.keyRule);
      return new StaticFilter(solve(builder, keys, exclude));
    } finally {
      core().destroyBuilder(builder);
    }
  }

  /** As `deserialize`, but a file of another kind throws `wrong-kind`. */
  static deserialize(bytes: Uint8Array): StaticFilter {
    return new StaticFilter(load(bytes, "static")[0]);
  }

  /** `exceptions` counts the excluded keys that take 8 bytes each; the others take none. */
  stats(): { keyCount: number; falsePositiveRate: number; exceptions: number } {
    const filter = this.#handle.address;
    core().stats(filter);
    const falsePositiveRate = results()[3];
    return {
      keyCount: this.keyCount,
      falsePositiveRate,
      exceptions: core().exceptionCount(filter),
    };
  }
}
