import { applyPatch, createPatch } from "../index.js";

/** The patch between two files, tried out once. */
export function provenPatch(from: Uint8Array, to: Uint8Array): Uint8Array {
  const patch = createPatch(from, to);
  if (Buffer.compare(applyPatch(from, patch), to) !== 0) {
    throw new Error("A patch did not give the file that it was made from.");
  }
  return patch;
}
