// Reading the last error of a small module.
import { coreError } from "../failure.js";

/** What cpp/wasm/small.hpp exports for that. Strings are addresses. */
export interface ModuleErrors {
  memory: WebAssembly.Memory;
  errorMessage(): number;
  errorSubject(): number;
  errorValue(index: number): number;
}

export function readText({ memory }: ModuleErrors, address: number): string {
  const bytes = new Uint8Array(memory.buffer, address);
  return String.fromCharCode(...bytes.subarray(0, bytes.indexOf(0)));
}

export const lastError = (module: ModuleErrors, code: number): Error =>
  coreError(
    code,
    readText(module, module.errorMessage()),
    readText(module, module.errorSubject()),
    [module.errorValue(0), module.errorValue(1)],
  );
