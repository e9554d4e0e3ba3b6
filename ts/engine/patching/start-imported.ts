// Edge runtimes may not compile wasm from bytes: it has to be imported.
import module from "generated:wasm-module";

export const start = (): object => new WebAssembly.Instance(module).exports;
