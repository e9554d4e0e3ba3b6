// How the engine starts. The build swaps this file for another start-*.ts in the other variants.
import glue from "generated:glue";
import { inlinedWasm } from "../inlined-wasm.js";

export const start = () => glue({ wasmBinary: inlinedWasm() });
