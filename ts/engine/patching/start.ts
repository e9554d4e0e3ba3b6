// How the patching module starts. The build swaps this file for another start-*.ts in the other variants.
import { inlinedWasm } from "../inlined-wasm.js";

/** scripts/bundles.js defines it at the end of the file. */
declare const PATCHING_WASM_TEXT: string;

export const start = (): object =>
  new WebAssembly.Instance(new WebAssembly.Module(inlinedWasm(PATCHING_WASM_TEXT))).exports;
