// Edge runtimes may not compile wasm from bytes: it has to be imported.
import glue from "generated:glue";
import module from "generated:wasm-module";

export function start() {
  let failure: { error: unknown } | undefined;
  const core = glue({
    instantiateWasm(imports: WebAssembly.Imports, done: (instance: object, from: object) => void) {
      try {
        done(new WebAssembly.Instance(module, imports), module);
      } catch (error) {
        failure = { error }; // the glue would turn it into an unhandled rejection
      }
    },
  });
  if (failure) throw failure.error;
  return core;
}
