// Modules that scripts/bundles.js supplies from the compiler's output, for the entry's engine.

/** Emscripten's glue. It adds the engine's exports to the object that it is given. */
declare module "generated:glue" {
  export default function glue(options: object): import("../../build/wasm/core.js").MainModule;
}

/** The wasm file, compiled by the platform. */
declare module "generated:wasm-module" {
  const module: WebAssembly.Module;
  export default module;
}

/** A small module, compiled to JavaScript. It returns its exports. */
declare module "generated:no-wasm" {
  export default function instantiate(imports: object): object;
}
