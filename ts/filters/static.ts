import { checkObject, describe } from "../common/checks.js";
import { Builder } from "../engine/full/builder.js";
import { call } from "../engine/full/call.js";
import { Handle } from "../engine/full/handle.js";
import { FilterError } from "../common/errors.js";
import { KeyBatch, type Keys } from "../keys/batch.js";
import { checkKeys } from "../keys/check-keys.js";
import { batches } from "../keys/packed.js";
import { KEY_RULES } from "../keys/rules.js";
import { BaseFilter, load } from "./base.js";
import { toHex } from "./bits.js";
import { checkRate, checkSettings, withXxh64, type Common } from "./settings.js";

export interface StaticOptions extends Omit<Common, "hash"> {
  /** From 1e-9 to 0.5. */
  falsePositiveRate: number;
  /** Keys that must answer "no". */
  exclude?: Keys | undefined;
  /**
   * @internal As `exclude`, and a lookup of a domain stops at these names. Each takes 24 bytes, so
   * give only those that have a listed parent.
   */
  allow?: Keys | undefined;
}

function conflict(key: Uint8Array): FilterError {
  let end = 256;
  while (end > 252 && key[end] >> 6 === 2) end--; // not in the middle of a character
  const digits = toHex(key.subarray(0, end));
  let shown: string;
  try {
    shown = describe(decodeURIComponent(digits.replace(/../g, "%$&")));
  } catch {
    shown = `0x${digits}`; // not UTF-8
  }
  const error = new FilterError(
    "conflicting-key",
    `the key ${shown} is in both keys and exclude, or has the 64-bit hash of a member`,
  );
  error.key = key;
  return error;
}

/**
 * The smallest filter for a list that is known in advance: a Ribbon filter, about 30% smaller than
 * a Bloom filter of the same rate. You cannot add keys after it is built.
 *
 * @example
 * const keys = KeyBatch.fromStrings(domains, "caseless");
 * const filter = StaticFilter.build(keys, { falsePositiveRate: 0.001 });
 */
export class StaticFilter extends BaseFilter {
  declare readonly kind: "static";
  /** The number of distinct keys. */
  readonly keyCount: number;

  /** @internal */
  constructor(handle: Handle) {
    if (!(handle instanceof Handle)) throw new TypeError("use StaticFilter.build(keys, options)");
    super(handle);
    this.keyCount = this.capacity ?? 0;
  }

  /**
   * Builds the filter of `keys`, and rechecks both lists against it. The same sets give the same
   * bytes, in any order and with any repeats. The default `keyRule` is that of a `KeyBatch`.
   *
   * @throws FilterError `conflicting-key` if a key is in both lists.
   */
  static build(keys: Keys, options: StaticOptions): StaticFilter {
    const { exclude = [], allow = [] } = checkObject("options", options);
    const common = withXxh64(options);
    if (common.keyRule === undefined && batches.has(keys))
      common.keyRule = (keys as KeyBatch).keyRule;
    const settings = checkSettings(common, 0, checkRate(options));
    const builder = new Builder(settings);
    try {
      checkKeys("keys", keys, KEY_RULES[settings.keyRule]);
      checkKeys("exclude", exclude, KEY_RULES[settings.keyRule]);
      checkKeys("allow", allow, KEY_RULES[settings.keyRule]);
      builder.feed(keys, "keys");
      // Kept, so that a conflict can be named.
      const [excluded, allowed] = [exclude, allow].map((list) =>
        batches.has(list) ? (list as KeyBatch) : KeyBatch.from(list),
      );
      builder.feed(excluded, "exclude");
      builder.feed(allowed, "allow");
      const keyAt = (index: number) => excluded.at(index) ?? allowed.at(index - excluded.length);
      return new StaticFilter(builder.build((index) => conflict(keyAt(index) as Uint8Array)));
    } finally {
      builder.dispose();
    }
  }

  /** As `deserialize`, but a file of another kind throws `wrong-kind`. */
  static deserialize(bytes: Uint8Array): StaticFilter {
    return new StaticFilter(load(bytes, "static"));
  }

  /**
   * `exceptions` counts entries of 8 bytes: one for each excluded key that would otherwise match, and
   * three for each allowed name under a listed parent.
   */
  stats(): { keyCount: number; falsePositiveRate: number; exceptions: number } {
    const handle = BaseFilter.handleOf(this, StaticFilter);
    return {
      keyCount: this.keyCount,
      falsePositiveRate: call("stats", handle).falsePositiveRate,
      exceptions: call("exceptionCount", handle),
    };
  }
}
