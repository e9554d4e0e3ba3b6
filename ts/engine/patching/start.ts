// How the patching module starts. The build swaps this file for another start-*.ts in the other variants.
import { inlinedWasm } from "../inlined-wasm.js";

/** scripts/bundles.js defines it at the end of the file. */
declare const PATCHING_WASM_TEXT: string;

/** Each patch has a new instance, so the module is compiled only once. */
let module: WebAssembly.Module | undefined;

export function start(): object {
  module ??= new WebAssembly.Module(inlinedWasm(PATCHING_WASM_TEXT));
  return new WebAssembly.Instance(module).exports;
}
