// Modules that scripts/ makes from the compiler's output.

/** Emscripten's glue. It adds the core's exports to the object that it is given. */
declare module "generated:glue" {
  export default function glue(options: { module?: object }): import("./core.js").Core;
}

/** The wasm file as text, in the encoding of scripts/inline.js. */
declare module "generated:wasm-text" {
  export const alphabet: string;
  export const text: string;
}

/** The wasm file, compiled by the platform. */
declare module "generated:wasm-module" {
  const module: object;
  export default module;
}
