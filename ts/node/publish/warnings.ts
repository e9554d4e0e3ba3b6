// What a nightly job can get wrong without failing. Each function gives a warning, or undefined.
import type { AnyFilter, Stamp } from "../../index.js";
import { counted, grouped, percent, time } from "../wording.js";

/** A list that falls below this share of its keys is probably a failed export. */
const SUSPECT_SHARE_OF_KEYS = 0.5;
/** A patch saves little if it is more than this share of the file. */
const WORTHWHILE_SHARE = 0.9;
/** Below this size, a file is no more costly to fetch than a patch. */
const SMALL_FILE_BYTES = 256;

export function futureStamp({ asOf }: Stamp): string | undefined {
  if (asOf === undefined || asOf <= Date.now()) return undefined;
  return (
    `The file's --as-of, ${time(asOf)}, is in the future. From then on, clients will trust it ` +
    `for keys that it lacks. Build it again with the time of the export, and publish that.`
  );
}

export function correctedStamp(asOf: number | undefined): string | undefined {
  if (asOf === undefined) return undefined;
  return (
    `An earlier file had --as-of ${time(asOf)}, which is in the future. Clients that hold it will ` +
    `take this file, unless they run bloomery 1.0. For those, publish files without --as-of ` +
    `until your app has a later version.`
  );
}

export function repeatedGeneration(next: Stamp, last: Stamp): string | undefined {
  const { generation } = last;
  if (generation === undefined || (next.generation ?? generation) !== generation) return undefined;
  return `The file replaces generation ${generation} but has no higher --generation.`;
}

export function changedKeyRule(next: AnyFilter, last: AnyFilter): string | undefined {
  if (next.keyRule === last.keyRule) return undefined;
  return (
    `The key rule changes from ${last.keyRule} to ${next.keyRule}; ` +
    `a Prefilter that is using the last file will refuse this one.`
  );
}

export function lostKeys(next: AnyFilter, last: AnyFilter): string | undefined {
  return keyCountFell(keysIn(next), keysIn(last), "file");
}

export function keyCountFell(now: number, before: number, what: string): string | undefined {
  const minimum = Math.ceil(before * SUSPECT_SHARE_OF_KEYS);
  if (!Number.isFinite(before) || now >= minimum) return undefined;
  return (
    `The ${what} has about ${counted(now, "key")}, and the last one had about ${grouped(before)}. ` +
    `If the export failed, publish a complete list now. To stop this in future, build with ` +
    `--min-keys ${minimum}.`
  );
}

function keysIn(filter: AnyFilter): number {
  return filter.kind === "static" ? filter.keyCount : Math.round(filter.stats().estimatedCount);
}

/** For a folder with no manifest. Only a low generation shows that no client has an earlier file. */
export function freshFolder(next: AnyFilter, path: string): string | undefined {
  if (next.kind === "static" || (next.stamp.generation ?? Infinity) <= 1) return undefined;
  return (
    `There is no patch, because ${path} holds no earlier file. If this is not the first ` +
    `publication, every client will download the whole file: keep the folder between runs, or ` +
    `restore it from the host before you publish.`
  );
}

/** For the patch from the last file, which is the one that most clients fetch. */
export function largePatch(
  next: AnyFilter,
  last: AnyFilter,
  { fileBytes, patchBytes }: { fileBytes: number; patchBytes: number },
): string | undefined {
  if (fileBytes < SMALL_FILE_BYTES || patchBytes <= fileBytes * WORTHWHILE_SHARE) return undefined;
  const effect = `There is no small patch, so clients will download about ${counted(fileBytes, "byte")}`;
  if (next.kind === "static") {
    return (
      `${effect}: a static filter changes completely when its list changes. Build with ` +
      `--kind bloom and a fixed --capacity, or publish with --keep 0 if you do not need patches.`
    );
  }
  const [now, before] = [settingsOf(next), settingsOf(last)];
  const changes = Object.keys(now)
    .filter((flag) => flag in before && now[flag] !== before[flag])
    .map((flag) => `${flag} changed from ${before[flag]} to ${now[flag]}`);
  if (changes.length > 0) {
    return (
      `${effect}: ${changes.join(", and ")}. Build with the same settings every time, including ` +
      `a fixed --capacity that leaves room for the list to grow.`
    );
  }
  return `${effect}: a large share of the keys changed. Check that this is the same list as before.`;
}

/** The settings that decide which bits a key sets, by the flags of `build`. */
function settingsOf(filter: AnyFilter): Record<string, string> {
  return {
    "--kind": filter.kind,
    ...(filter.kind !== "static" && { "--capacity": grouped(filter.capacity ?? 0) }),
    "--rate": percent(filter.targetRate ?? 0),
    "--hash": filter.hash,
    "--salt": Buffer.from(filter.salt).toString("hex"),
    "--keys": filter.keyRule,
  };
}
