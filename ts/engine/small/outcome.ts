// What an export of a small module reports: the Outcome of cpp/wasm/small.hpp.
import { coreError } from "../failure.js";

export interface HasMemory {
  memory: WebAssembly.Memory;
}

/** The ASCII string at `address`. */
export function readText({ memory }: HasMemory, address: number): string {
  const bytes = new Uint8Array(memory.buffer, address);
  return String.fromCharCode(...bytes.subarray(0, bytes.indexOf(0)));
}

/** Returns the call's results, or throws its error. */
export function resultsOf(module: HasMemory, outcome: number): number[] {
  const [code, ...results] = new Float64Array(module.memory.buffer, outcome, 6);
  if (!code) return results;
  const [message, subject, ...values] = results;
  throw coreError(code, readText(module, message), readText(module, subject), values);
}
