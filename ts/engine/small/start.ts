// How a small module starts. The build swaps this file for another start-*.ts in the other variants.
import { inlinedWasm } from "../inlined-wasm.js";
import { instantiate } from "./source.js";

/** scripts/bundles.js defines it at the end of the file. */
declare const WASM_TEXT: string;

export const start = (fallback: string): object =>
  instantiate(() => new WebAssembly.Module(inlinedWasm(WASM_TEXT)), fallback);
