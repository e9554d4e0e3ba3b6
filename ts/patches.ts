import { checkBytes } from "./common/checks.js";
import { call } from "./engine/full/call.js";

/**
 * A patch that turns the file `from` into the file `to`, both from `serialize`. It is small when
 * few bits differ, and never more than 96 bytes longer than `to`.
 *
 * @throws FilterError if either file is damaged or not a filter.
 */
export function createPatch(from: Uint8Array, to: Uint8Array): Uint8Array<ArrayBuffer> {
  return call("createPatch", checkBytes("from", from), checkBytes("to", to));
}

/**
 * The file that `patch` leads to, byte for byte. Applying a patch to its own result is harmless.
 *
 * @throws FilterError `wrong-base` for any other file; `not-a-filter`, `truncated`, `corrupt` or
 *   `unsupported-version` for a bad patch.
 */
export function applyPatch(file: Uint8Array, patch: Uint8Array): Uint8Array<ArrayBuffer> {
  return call("applyPatch", checkBytes("file", file), checkBytes("patch", patch));
}
