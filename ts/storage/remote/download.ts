import type { ReadonlyFilter } from "../../readonly-filter.js";
import type { Engine } from "./engine.js";
import { type VerifiedFile, verify } from "./verified-file.js";
import { type Limits, throwIfAborted } from "../../network/deadline.js";
import { downloadWithin } from "../../network/limited-download.js";
import {
  filterFileName,
  type Manifest,
  parseManifest,
  patchFileName,
} from "../../formats/published-manifest.js";
import type { Report } from "../report.js";

const MAX_MANIFEST_BYTES = 1 << 20;

/** A manifest, and its address after any redirect: the files lie beside that. */
export interface Offer extends Manifest {
  url: string;
}

export function fetchManifest(url: string, limits: Limits): Promise<Offer> {
  // "no-cache" revalidates, whatever lifetime the host gave the manifest.
  return downloadWithin(url, "no-cache", MAX_MANIFEST_BYTES, limits, (bytes, finalUrl) => ({
    ...parseManifest(new TextDecoder().decode(bytes)),
    url: finalUrl,
  }));
}

/** Fetches the newest file: as a patch to `base` if the host has one that works, else whole. */
export async function fetchCurrent<F extends ReadonlyFilter>(
  engine: Engine<F>,
  { current, previous, url }: Offer,
  base: VerifiedFile<F> | undefined,
  limits: Limits,
  report: Report,
): Promise<VerifiedFile<F>> {
  // "no-store": an error page cached under a name that never changes would block every retry.
  const get = (name: string, size: number, toFile: (bytes: Uint8Array) => Uint8Array) =>
    downloadWithin(new URL(name, url).href, "no-store", size, limits, (bytes) =>
      verify(engine, toFile(bytes), current),
    );

  const patchSize = previous.find((file) => file.checksum === base?.release.checksum)?.patchSize;
  if (base && patchSize !== undefined && patchSize < current.size) {
    const name = patchFileName(base.release.checksum, current.checksum);
    try {
      return await get(name, patchSize, (patch) => engine.applyPatch(base.file, patch));
    } catch (error) {
      throwIfAborted(limits);
      report(error);
    }
  }
  return get(filterFileName(current.checksum), current.size, (file) => file);
}
