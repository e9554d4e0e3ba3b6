// Each key type of docs/foreign.md, from a key's text. It runs in browsers too, and uses none of
// the package's own encoders.
import xxhash from "xxhash-wasm";

const { h64Raw } = await xxhash();

const integer = (bits, text) =>
  new Uint8Array(BigInt64Array.of(BigInt(text)).buffer).slice(0, bits / 8);
const hashed = (encode) => (text) => integer(64, h64Raw(encode(text), 42n));

const string = (text) => new TextEncoder().encode(text.replace(/\p{Cs}/gu, "?"));
const int32 = (text) => integer(32, text);
const int64 = (text) => integer(64, text);

export const ENCODERS = {
  string,
  utf16: (text) =>
    new Uint8Array(Uint16Array.from(text.split(""), (unit) => unit.charCodeAt(0)).buffer),
  int32,
  int64,
  "int32-be": (text) => int32(text).reverse(),
  "int64-be": (text) => int64(text).reverse(),
  "xxhash64-string": hashed(string),
  "xxhash64-int32": hashed(int32),
  "xxhash64-int64": hashed(int64),
};
