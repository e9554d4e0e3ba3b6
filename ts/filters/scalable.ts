import { checkObject, checkWhole } from "../common/checks.js";
import { call } from "../engine/full/call.js";
import { Handle } from "../engine/full/handle.js";
import { BaseFilter, load } from "./base.js";
import { MutableFilter, type Stats } from "./mutable.js";
import { checkRate, checkSettings, type Common } from "./settings.js";

export interface ScalableOptions extends Common {
  /** The keys that the first stage takes; each later one takes twice as many as the last. */
  initialCapacity: number;
  /** For the whole chain, however far it grows. */
  falsePositiveRate: number;
}

export function checkScalable(options: ScalableOptions) {
  const { initialCapacity } = checkObject("options", options);
  return checkSettings(
    options,
    checkWhole("initialCapacity", initialCapacity, 1),
    checkRate(options),
  );
}

/**
 * A filter for an unknown number of keys. It grows by adding stages, and keeps its rate as it does.
 * Repeated keys use no capacity. If it cannot grow, `add` throws `out-of-memory`.
 */
export class ScalableBloomFilter extends MutableFilter {
  declare readonly kind: "scalable";

  constructor(options: ScalableOptions);
  /** @internal */
  constructor(handle: Handle);
  constructor(source: ScalableOptions | Handle) {
    super(source instanceof Handle ? source : Handle.create("newScalable", checkScalable(source)));
  }

  /** As `deserialize`, but a file of another kind throws `wrong-kind`. */
  static deserialize(bytes: Uint8Array): ScalableBloomFilter {
    return new ScalableBloomFilter(load(bytes, "scalable"));
  }

  /** Over all stages together. */
  override stats(): Stats & { stages: number } {
    const stages = call("stageCount", BaseFilter.handleOf(this, ScalableBloomFilter));
    return { ...super.stats(), stages };
  }
}
