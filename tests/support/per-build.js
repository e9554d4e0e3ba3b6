/* global ENTRY */

/** The amount of work for this build: the one without WebAssembly is many times slower. */
export const perBuild = (wasm, noWasm) => (ENTRY === "no-wasm" ? noWasm : wasm);

/** The schemes for tests of very many keys. Without WebAssembly, BLAKE2b is too slow for them. */
export const BULK_SCHEMES = perBuild(["blake2b", "xxh64"], ["xxh64"]);
export const isBulk = ([, hash]) => BULK_SCHEMES.includes(hash);
