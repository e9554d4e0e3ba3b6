// Edge runtimes may not compile wasm from bytes: it has to be imported.
import module from "generated:wasm-module";
import { instantiate, NO_WASM_QUERY } from "../small/source.js";

export const start = (): object => instantiate(() => module, NO_WASM_QUERY);
