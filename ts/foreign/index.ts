/**
 * Queries the Bloom filters of Guava, Spark and Go, on a small engine of its own: see
 * docs/foreign.md.
 *
 * @module bloomery/foreign
 */
export { FilterError, type FilterErrorCode } from "../common/errors.js";
export { asText } from "../keys/as-text.js";
export { KeyBatch, type Keys } from "../keys/batch.js";
export { int64Key } from "../keys/int64.js";
export { textKey, type KeyRule } from "../keys/rules.js";
export type { TextFilter, TextGuard } from "../keys/text-types.js";
export { utf8 } from "../keys/utf8.js";
export {
  Prefilter,
  type PrefilterOptions,
  type PrefilterStats,
  type Verdict,
} from "../prefilter.js";
export type { ReadonlyFilter } from "../readonly-filter.js";
export type { Stamp } from "../common/stamp.js";
export { inspectForeignFilter, type ForeignStats } from "./inspect.js";
export { loadForeignFilter, type ForeignFormat, type ForeignOptions } from "./load.js";
