// Edge runtimes may not compile wasm from bytes: it has to be imported.
import module from "generated:wasm-module";
import { instantiate } from "./source.js";

export const start = (fallback: string): object => instantiate(() => module, fallback);
