// The manifest that `publish` writes and `openRemoteFilter` reads. See docs/internals/hosting.md.
// Both sides import this file, so it uses neither the DOM nor Node.
import type { Stamp } from "../common/stamp.js";
import { array, object, parseFields, parseStamp, refuse, whole } from "./manifest-fields.js";
import type { Age } from "./order.js";

export const MANIFEST_NAME = "manifest.json";
export const MANIFEST_FORMAT = "bloomery-manifest";
export const MANIFEST_VERSION = 1;

const CHECKSUM_BYTES = 32;
/** Names take the first 128 bits of a checksum, which keeps paths short. */
const NAME_DIGITS = 32;
/** The largest payload and room for its headers: see docs/internals/format.md. */
const MAX_FILE_BYTES = 2 ** 30 + 2 ** 16;

/** The newest filter file. `generation` and `asOf` repeat its stamp. */
export interface Release extends Age {
  /** As `checksumOf` gives it. */
  checksum: string;
  /** The length of the file in bytes. */
  size: number;
}

/** A file published before, which the folder still holds. */
export interface EarlierFile {
  checksum: string;
  /** The length of the patch from this file straight to the newest. Absent if there is none. */
  patchSize?: number;
}

export interface Manifest {
  current: Release;
  /** Newest first. Never names a file twice, nor the current one. */
  previous: EarlierFile[];
  /** For the publisher: stamps that clients may hold, and that a later file could fall behind. */
  earlierStamps?: Stamp[];
}

/** The checksum that ends a filter file, in lower-case hex. It is read, not verified. */
export function checksumOf(file: Uint8Array): string {
  const hex = (byte: number) => byte.toString(16).padStart(2, "0");
  return Array.from(file.subarray(-CHECKSUM_BYTES), hex).join("");
}

/** A filter file's name, beside the manifest. A name never changes content, so it caches for ever. */
export function filterFileName(checksum: string): string {
  return `${checksum.slice(0, NAME_DIGITS)}.bloom`;
}

/** The name of the patch between the files with these checksums, beside the manifest. */
export function patchFileName(from: string, to: string): string {
  return `${from.slice(0, NAME_DIGITS)}-${to.slice(0, NAME_DIGITS)}.patch`;
}

/** The text of manifest.json. */
export function formatManifest({ current, previous, earlierStamps }: Manifest): string {
  const fields = { format: MANIFEST_FORMAT, version: MANIFEST_VERSION, current, previous };
  const extra = earlierStamps?.length ? { earlierStamps } : {};
  return `${JSON.stringify({ ...fields, ...extra }, null, 2)}\n`;
}

/**
 * Reads the text of manifest.json. Every known field is checked; unknown ones are dropped, so that
 * a later release may add some without a new version.
 *
 * @throws FilterError `bad-manifest`, or `unsupported-version`.
 */
export function parseManifest(text: string): Manifest {
  const root = parseFields(text, MANIFEST_FORMAT, MANIFEST_VERSION);
  const current = parseRelease("current", root.current);
  const seen = new Set([current.checksum]);
  const previous = array("previous", root.previous).map((value, index) => {
    const name = `previous[${index}]`;
    const fields = object(name, value);
    const file: EarlierFile = { checksum: checksum(`${name}.checksum`, fields.checksum) };
    if (seen.has(file.checksum)) refuse(`${name}.checksum`, "listed once", file.checksum);
    seen.add(file.checksum);
    if (fields.patchSize !== undefined) {
      file.patchSize = whole(`${name}.patchSize`, fields.patchSize, 1);
    }
    return file;
  });
  const earlierStamps = array("earlierStamps", root.earlierStamps ?? []).map((value, index) =>
    parseStamp(`earlierStamps[${index}]`, value),
  );
  return { current, previous, earlierStamps };
}

/** Checks a release, as a manifest or the browser's stored copy holds it. */
export function parseRelease(name: string, value: unknown): Release {
  const fields = object(name, value);
  const release: Release = {
    checksum: checksum(`${name}.checksum`, fields.checksum),
    size: whole(`${name}.size`, fields.size, 1),
    publishedAt: whole(`${name}.publishedAt`, fields.publishedAt, 0),
    ...parseStamp(name, fields),
  };
  if (release.size > MAX_FILE_BYTES) {
    refuse(`${name}.size`, `at most ${MAX_FILE_BYTES}, the largest filter file`, release.size);
  }
  return release;
}

function checksum(name: string, value: unknown): string {
  if (typeof value === "string" && /^[0-9a-f]{64}$/.test(value)) return value;
  refuse(name, "64 lower-case hex digits", value);
}
