// How the core starts in the main entry. The build swaps this file for a start-*.ts in the others.
import glue from "generated:glue";
import { alphabet, text } from "generated:wasm-text";
import { FilterError } from "../errors.js";
import type { Core } from "./core.js";

/** The inverse of scripts/inline.js. */
function decode(): Uint8Array<ArrayBuffer> {
  const values = new Uint8Array(128);
  for (let i = 0; i < alphabet.length; i++) values[alphabet.charCodeAt(i)] = i;
  const bytes = new Uint8Array(text.length);
  let size = 0;
  for (let i = 0; i < text.length; i++) {
    const value = values[text.charCodeAt(i)];
    bytes[size++] = value < 86 ? value : (value - 85) * 86 + values[text.charCodeAt(++i)];
  }
  return bytes.subarray(0, size);
}

export function startCore(): Core {
  try {
    return glue({ module: new WebAssembly.Module(decode()) });
  } catch (cause) {
    throw new FilterError(
      "engine-unavailable",
      `bloomery needs WebAssembly with SIMD, which did not start here (${String(cause)}). ` +
        `Allow 'wasm-unsafe-eval' in the page's script-src, or import "bloomery/no-wasm".`,
      { cause },
    );
  }
}
