// Sizes and rates, without making a filter.
import { checkChoice, checkObject, checkWhole } from "./checks.js";
import { must } from "./engine/failure.js";
import { core, results } from "./engine/memory.js";
import { checkRotation, type RotatingOptions } from "./filters/rotating.js";
import type { ScalableOptions } from "./filters/scalable.js";
import {
  configureShape,
  configureTarget,
  KINDS,
  type FilterKind,
  type Shape,
  type Target,
} from "./filters/settings.js";

/**
 * The shape that `BloomFilter.forCapacity` would choose, fit for the constructor, with its size and
 * its expected rate at capacity.
 *
 * @throws RangeError if the target is out of range or needs over 2^33 bits.
 */
export function plan(target: Target): Shape & { byteSize: number; falsePositiveRate: number } {
  const settings = configureTarget(target);
  must(core().planShape());
  const [bitCount, hashCount, byteSize, falsePositiveRate] = results();
  const { salt } = target;
  const salted = salt && { salt: new Uint8Array(salt) };
  return { ...settings, ...salted, bitCount, hashCount, byteSize, falsePositiveRate };
}

/**
 * The mean rate of Bloom filters of this shape with `keyCount` distinct keys. For small filters it
 * is well above the textbook formula, which is too hopeful there.
 */
export function expectedFalsePositiveRate(shape: Shape, keyCount: number): number {
  must(core().rateOfShape(...configureShape(shape, checkWhole("keyCount", keyCount, 0))));
  return results()[0];
}

/**
 * The `byteSize` of a filter of this kind made for `target`: for a scalable one, before it grows;
 * for a static one, a close estimate.
 *
 * @throws RangeError if the target is out of range or past the kind's limits.
 */
export function planByteSize(kind: FilterKind, target: RotatingOptions): number;
export function planByteSize(kind: "scalable", target: ScalableOptions): number;
export function planByteSize(kind: FilterKind, given: RotatingOptions | ScalableOptions): number {
  const { initialCapacity } = checkObject("target", given) as ScalableOptions;
  const target = (
    kind === "scalable" && initialCapacity !== undefined
      ? { ...given, capacity: checkWhole("initialCapacity", initialCapacity, 1) }
      : given
  ) as RotatingOptions;
  const number = checkChoice("kind", kind, KINDS) + 1;
  const rotation = checkRotation(target);
  configureTarget(target);
  must(core().plannedBytes(number, ...rotation));
  return results()[0];
}
