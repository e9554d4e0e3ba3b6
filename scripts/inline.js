// A wasm file as JavaScript text; ts/engine/inlined-wasm.ts decodes it.
//
// Base64 spreads each byte over two characters in three different ways, which hides repeats from
// gzip. Here a byte is always the same one or two characters: a digit in base 86, after a prefix if
// the byte is 86 or more. They are printable ASCII, so no charset can spoil them.

const BASE = 86;
/** The code of the digit 0. The two prefixes are the characters before it. */
const ZERO = 40;

/**
 * @param {Uint8Array} wasm
 * @returns {string} A statement that defines it.
 */
export function inlineWasm(wasm) {
  const text = Array.from(wasm, (byte) => {
    const prefix = byte < BASE ? [] : [ZERO - Math.floor(byte / BASE)];
    return String.fromCharCode(...prefix, ZERO + (byte % BASE));
  }).join("");
  return `var WASM_TEXT = ${JSON.stringify(text)};`;
}
