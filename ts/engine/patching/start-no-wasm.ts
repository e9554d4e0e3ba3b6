import instantiate from "generated:no-wasm";

export const start = (): object => instantiate({});
