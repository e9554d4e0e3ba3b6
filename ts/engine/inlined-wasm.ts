/** The number of digits, and of bytes in the table. */
const BASE = 86;
/** The code of the digit 0. */
const ZERO = 40;

/** A wasm file from its text. This is the inverse of scripts/inline.js. */
export function inlinedWasm(text: string): Uint8Array<ArrayBuffer> {
  const bytes = new Uint8Array(text.length);
  let size = 0;
  for (let i = 0; i < text.length; i++) {
    const digit = text.charCodeAt(i) - ZERO;
    bytes[size++] = digit < 0 ? BASE * ~digit + text.charCodeAt(++i) - ZERO : bytes[digit];
  }
  return bytes.subarray(BASE, size);
}
