// How the engine starts. The build swaps this file for another start-*.ts in the other variants.
import glue from "generated:glue";
import { inlinedWasm } from "../inlined-wasm.js";

/** scripts/bundles.js defines it at the end of the file. */
declare const WASM_TEXT: string;

export const start = () => glue({ wasmBinary: inlinedWasm(WASM_TEXT) });
