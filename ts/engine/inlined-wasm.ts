/** scripts/bundles.js defines it at the end of the file. */
declare const WASM_TEXT: string;

/** The entry's wasm file. This is the inverse of scripts/inline.js. */
export function inlinedWasm(): Uint8Array<ArrayBuffer> {
  const text = WASM_TEXT;
  const bytes = new Uint8Array(text.length);
  let size = 0;
  for (let i = 0; i < text.length; i++) {
    const digit = text.charCodeAt(i) - 40;
    bytes[size++] = digit < 0 ? -86 * digit + text.charCodeAt(++i) - 40 : digit;
  }
  return bytes.subarray(0, size);
}
