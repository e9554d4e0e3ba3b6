// A deployed edge runtime refuses to compile WebAssembly from bytes. `next start` does not, so this does.
const { Module, instantiate } = WebAssembly;
function refuse() {
  throw new WebAssembly.CompileError("Wasm code generation disallowed by embedder");
}
Object.assign(WebAssembly, {
  Module: new Proxy(Module, { construct: refuse }),
  compile: refuse,
  instantiate: (source, imports) =>
    source instanceof Module ? instantiate(source, imports) : refuse(),
});
