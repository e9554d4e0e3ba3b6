import { join } from "node:path";
import { deserialize, FilterError, type Stamp } from "../../index.js";
import {
  checksumOf,
  type EarlierFile,
  filterFileName,
  type Manifest,
  MANIFEST_NAME,
  patchFileName,
} from "../../formats/published-manifest.js";
import { explain, isExpected, within } from "../failures.js";
import { type FilterFile, readFilter } from "../files.js";
import type { Options, OptionTable } from "../options.js";
import { provenPatch } from "../proven-patch.js";
import type { Reporter } from "../reporter.js";
import { overloadOf, withoutUndefined } from "../summary.js";
import { TEXT, whole } from "../values.js";
import { PublishedFolder } from "./folder.js";
import { orderAfter } from "./order.js";
import type { PublishReport } from "./types.js";
import * as warnings from "./warnings.js";

const DEFAULT_KEEP = 7;

export const PUBLISH_OPTIONS: OptionTable = {
  to: { value: "FOLDER", help: "the folder that the host serves; keep it between runs" },
  keep: { value: "N", help: `make patches from the last N files (default ${DEFAULT_KEEP})` },
};

/** One run's inputs. */
interface Job {
  file: FilterFile;
  folder: PublishedFolder;
  keep: number;
  reporter: Reporter;
}

/** The work of `bloomery publish` and of `publishFilter`. */
export async function publishFile(
  source: Uint8Array | string,
  options: Options,
  reporter: Reporter,
): Promise<Omit<PublishReport, "warnings">> {
  const folder = new PublishedFolder(options.require("to", TEXT));
  const keep = options.get("keep", whole(0)) ?? DEFAULT_KEEP;
  const name = "The file";
  const file =
    typeof source === "string"
      ? await readFilter(source)
      : { name, bytes: source, filter: within(name, () => deserialize(source)) };
  try {
    const job = { file, folder, keep, reporter };
    warn(job, overloadOf(file.filter), warnings.futureStamp(file.filter.stamp));
    const manifest = await folder.exclusively(() => {
      const last = folder.manifest();
      const isRepeat = last?.current.checksum === checksumOf(file.bytes);
      return isRepeat ? repair(job, last) : advance(job, last);
    });
    return reportOn(folder, manifest);
  } finally {
    file.filter.dispose();
  }
}

/** Publishes a new file. The manifest is written last, so a run that stops early offers nothing. */
async function advance(job: Job, last: Manifest | undefined): Promise<Manifest> {
  const { file, folder, keep } = job;
  const { stamp } = file.filter;
  const { problem, correctedAsOf, earlierStamps } = orderAfter(await stampsIn(folder, last), stamp);
  if (problem) {
    throw new FilterError(
      "outdated",
      `${file.name} is older than a file published in ${folder.path}, ` +
        `so clients that hold that one would reject it: ${problem}`,
    );
  }
  const current = {
    checksum: checksumOf(file.bytes),
    size: file.bytes.length,
    publishedAt: Math.max(Date.now(), (last?.current.publishedAt ?? 0) + 1),
    ...stamp,
  };
  const previous = await putFiles(job, last ? [last.current, ...last.previous] : [], keep);
  const manifest = { current, previous, earlierStamps };
  warn(job, warnings.correctedStamp(correctedAsOf));
  if (last) warnOfChanges(job, last, previous);
  else if (keep > 0) warn(job, warnings.freshFolder(file.filter, folder.path));
  await folder.commit(manifest, last);

  try {
    if (last) folder.sweep(manifest, last);
  } catch (error) {
    const failure = explain("The file is published, but old ones could not be removed", error);
    if (!isExpected(failure)) throw failure;
    warn(job, failure.message);
  }
  return manifest;
}

/** Publishing the current file again restores what is missing, and takes nothing away. */
async function repair(job: Job, last: Manifest): Promise<Manifest> {
  const { file, folder } = job;
  // Version 1.0 compared a file with the last one only.
  const { problem } = orderAfter(await stampsIn(folder, last), file.filter.stamp);
  if (problem) warn(job, `Clients that hold an earlier file reject this one: ${problem}`);
  const manifest = { ...last, previous: await putFiles(job, last.previous, Infinity) };
  if (JSON.stringify(manifest.previous) !== JSON.stringify(last.previous)) {
    await folder.commit(manifest, last);
  }
  return manifest;
}

/** The stamps that clients may hold. A manifest of version 1.0 lists none, so the files are read. */
async function stampsIn(folder: PublishedFolder, last: Manifest | undefined): Promise<Stamp[]> {
  if (!last) return [];
  const { generation, asOf } = last.current;
  const stamps: Stamp[] = [withoutUndefined({ generation, asOf }), ...(last.earlierStamps ?? [])];
  for (const { checksum } of last.previous) {
    await folder.confirmLock();
    stamps.push(folder.withFilter(checksum, ({ stamp }) => stamp) ?? {});
  }
  return stamps;
}

/** Writes the file, and a patch to it from each of the first `limit` earlier files that are intact. */
async function putFiles(job: Job, earlier: readonly EarlierFile[], limit: number) {
  const { file, folder, reporter } = job;
  const target = checksumOf(file.bytes);
  await folder.put(filterFileName(target), file.bytes);
  const previous: EarlierFile[] = [];
  for (const { checksum } of earlier) {
    if (checksum === target || previous.length >= limit) continue;
    await folder.confirmLock();
    const base = folder.withFilter(checksum, (_, bytes) => bytes);
    if (!base) {
      const path = join(folder.path, filterFileName(checksum));
      warn(
        job,
        `${path} is missing or damaged, so its holders will fetch the whole new file. ` +
          `Keep the whole folder between runs.`,
      );
      continue;
    }
    reporter.progress(`Making patch ${previous.length + 1}`);
    const patch = provenPatch(base, file.bytes);
    const patchSize = patch.length < file.bytes.length ? patch.length : undefined;
    if (patchSize) await folder.put(patchFileName(checksum, target), patch);
    previous.push({ checksum, patchSize });
  }
  return previous;
}

function warnOfChanges(job: Job, { current: last }: Manifest, previous: readonly EarlierFile[]) {
  const { bytes, filter } = job.file;
  warn(job, warnings.repeatedGeneration(filter.stamp, last));
  job.folder.withFilter(last.checksum, (before) => {
    warn(job, warnings.changedKeyRule(filter, before), warnings.lostKeys(filter, before));
    if (job.keep === 0) return;
    const sizes = { fileBytes: bytes.length, patchBytes: previous[0]?.patchSize ?? bytes.length };
    warn(job, warnings.largePatch(filter, before, sizes));
  });
}

function warn({ reporter }: Job, ...messages: (string | undefined)[]): void {
  for (const message of messages) if (message) reporter.warn(message);
}

function reportOn({ path, written, removed }: PublishedFolder, manifest: Manifest) {
  const { checksum, size, generation, asOf } = manifest.current;
  const patches = manifest.previous.flatMap(({ checksum: base, patchSize }) =>
    patchSize ? [{ file: join(path, patchFileName(base, checksum)), patchBytes: patchSize }] : [],
  );
  return withoutUndefined({
    manifest: join(path, MANIFEST_NAME),
    file: join(path, filterFileName(checksum)),
    fileBytes: size,
    checksum,
    generation,
    asOf,
    patches,
    written,
    removed,
  });
}
