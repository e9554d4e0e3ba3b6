import { unavailable } from "../failure.js";

/** Where a small module comes from. */
export interface ModuleSource {
  /** Makes a new instance, and returns its exports. */
  start: () => object;
  /** The entry to advise where that fails. */
  fallback: string;
}

export const NO_WASM_QUERY = "bloomery/no-wasm/query";

export function instantiate({ start, fallback }: ModuleSource): object {
  try {
    return start();
  } catch (cause) {
    throw unavailable(cause, fallback);
  }
}
