// The wasm file as JavaScript text; ts/engine/start.ts decodes it.
//
// Base64 spreads each byte over two characters in three different ways, which hides repeats from
// gzip. Here a byte is always the same one or two characters. They are plain ASCII that needs no
// escape in a string or a script element, so no bundler or charset can spoil them.

const PAGE = 86;

/** 86 digits, then the two prefixes for the bytes from 86 and from 172. */
const alphabet = Array.from({ length: 95 }, (_, i) => String.fromCharCode(32 + i))
  .filter((character) => !"\"'`\\$</".includes(character))
  .join("");

/**
 * @param {Uint8Array} wasm
 * @returns {string} The source of a module.
 */
export function inlineModule(wasm) {
  const text = Array.from(wasm, (byte) => {
    const page = Math.floor(byte / PAGE);
    return (page === 0 ? "" : alphabet[PAGE - 1 + page]) + alphabet[byte % PAGE];
  }).join("");
  return `export const alphabet = "${alphabet}";\nexport const text = "${text}";\n`;
}
