import type { Normalized } from "./rules.js";

/**
 * A filter's shortcut for `asText`, in its internal property `textPath`. It takes normalized keys,
 * and encodes strings straight into the engine's memory.
 */
export interface TextPath {
  query: (key: Normalized) => boolean;
  queryAll(keys: Normalized[]): Uint8Array;
  add?(key: Normalized): boolean;
  addAll?(keys: Normalized[]): void;
}
