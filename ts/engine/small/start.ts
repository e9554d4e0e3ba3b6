// How a small module starts. The build swaps this file for another start-*.ts in the other variants.
import { inlinedWasm } from "../inlined-wasm.js";

export const start = (): object =>
  new WebAssembly.Instance(new WebAssembly.Module(inlinedWasm())).exports;
