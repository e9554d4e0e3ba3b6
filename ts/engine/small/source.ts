import { unavailable } from "../failure.js";

/** Makes a new instance of a small module, and returns its exports. */
export type ModuleSource = () => object;

export const NO_WASM_QUERY = "bloomery/no-wasm/query";

/** `fallback` is the entry to advise where WebAssembly does not start. */
export function instantiate(compile: () => WebAssembly.Module, fallback: string): object {
  try {
    return new WebAssembly.Instance(compile()).exports;
  } catch (cause) {
    throw unavailable(cause, fallback);
  }
}
