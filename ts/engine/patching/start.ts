// How the patching module starts. The build swaps this file for another start-*.ts in the other variants.
import { inlinedWasm } from "../inlined-wasm.js";
import { instantiate, NO_WASM_QUERY } from "../small/source.js";

/** scripts/bundles.js defines it at the end of the file. */
declare const PATCHING_WASM_TEXT: string;

/** Each patch has a new instance, so the module is compiled only once. */
let module: WebAssembly.Module | undefined;

const compile = () => (module ??= new WebAssembly.Module(inlinedWasm(PATCHING_WASM_TEXT)));

export const start = (): object => instantiate(compile, NO_WASM_QUERY);
