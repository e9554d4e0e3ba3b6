import type { ReadonlyFilter } from "../../readonly-filter.js";

/** What the client needs of an engine. `bloomery/storage` and `bloomery/query` each supply one. */
export interface Engine<F extends ReadonlyFilter> {
  deserialize(file: Uint8Array): F;
  /** `file` must be intact. The result may be unchecked, so give it to `deserialize`. */
  applyPatch(file: Uint8Array, patch: Uint8Array): Uint8Array;
}
