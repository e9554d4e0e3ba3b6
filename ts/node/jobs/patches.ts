// Making a patch between two filter files, and applying patches.
import { named, say } from "../../diagnostics/message.js";
import type { Reporter } from "../../diagnostics/reporter.js";
import { inputName } from "../../diagnostics/wording.js";
import { checksumOf } from "../../formats/published-manifest.js";
import { applyPatch, createPatch } from "../../index.js";
import { inContext } from "../io/failures.js";
import { readBytes } from "../io/files.js";
import { readFilter } from "../sources/file.js";

/** A patch saves little if it is more than this share of the file that it makes. */
export const WORTHWHILE_SHARE = 0.9;

/** The patch between two files, tried out once. */
export function verifiedPatch(from: Uint8Array, to: Uint8Array): Uint8Array {
  const patch = createPatch(from, to);
  if (Buffer.compare(applyPatch(from, patch), to) === 0) return patch;
  throw new Error("A patch did not give the file that it was made from.");
}

export async function diff([oldPath, newPath]: string[], reporter: Reporter) {
  const [from, to] = [(await readFilter(oldPath)).bytes, (await readFilter(newPath)).bytes];
  const file = verifiedPatch(from, to);
  const [base, result] = [checksumOf(from), checksumOf(to)];
  if (base === result) reporter.warn("nothing-to-do", "The two files are the same.");
  else if (file.length > to.length * WORTHWHILE_SHARE) {
    const warning = say`The patch saves little or nothing. Patches are small between Bloom filters
      of some size that were built with the same ${named("kind")}, ${named("capacity")},
      ${named("rate")}, ${named("hash")} and ${named("salt")}.`;
    reporter.warn("no-patch", warning);
  }
  const fields = { patchBytes: file.length, fileBytes: to.length, base, result };
  return { file, report: reporter.report(fields) };
}

export async function patch([base, ...patches]: string[], reporter: Reporter) {
  let { bytes: file } = await readFilter(base);
  let applied = 0;
  for (const path of patches) {
    const [before, change] = [file, await readBytes(path)];
    file = inContext(inputName(path), () => applyPatch(before, change));
    if (checksumOf(file) !== checksumOf(before)) applied++;
    else
      reporter.warn(
        "nothing-to-do",
        `${inputName(path)}: the file is already this patch's result.`,
      );
  }
  const fields = { fileBytes: file.length, applied, checksum: checksumOf(file) };
  return { file, report: reporter.report(fields) };
}
