export { FilterError, type FilterErrorCode } from "./common/errors.js";
export { asText } from "./filters/as-text.js";
export { BlockedBloomFilter } from "./filters/blocked.js";
export { BloomFilter } from "./filters/bloom.js";
export { CountingBloomFilter } from "./filters/counting.js";
export { deserialize, fetchFilter } from "./filters/deserialize.js";
export type { Filter } from "./filters/filter.js";
export type { StaticOptions } from "./filters/fixed.js";
export type { AnyFilter, FilterKind } from "./filters/kinds.js";
export type { Stats } from "./filters/mutable.js";
export { PatchableFilter, type PatchableOptions } from "./filters/patchable.js";
export {
  RotatingBloomFilter,
  type ClockOptions,
  type RotatingOptions,
} from "./filters/rotating.js";
export { ScalableBloomFilter, type ScalableOptions } from "./filters/scalable.js";
export type { Common, HashScheme, Shape, Target } from "./filters/settings.js";
export { StaticFilter } from "./filters/static.js";
export { KeyBatch, type Keys } from "./keys/batch.js";
export { int64Key } from "./keys/int64.js";
export { textKey, type KeyRule } from "./keys/rules.js";
export type { TextFilter, TextGuard } from "./keys/text-types.js";
export { utf8 } from "./keys/utf8.js";
export { applyPatch, createPatch } from "./patches.js";
export {
  Prefilter,
  type PrefilterOptions,
  type PrefilterStats,
  type Verdict,
} from "./prefilter.js";
export type { ReadonlyFilter } from "./readonly-filter.js";
export { expectedFalsePositiveRate, plan, planByteSize } from "./sizing.js";
export type { Stamp } from "./common/stamp.js";
