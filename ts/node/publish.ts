import { join } from "node:path";
import { deserialize, FilterError } from "../index.js";
import {
  checksumOf,
  type EarlierFile,
  filterFileName,
  formatManifest,
  type Manifest,
  MANIFEST_NAME,
  patchFileName,
  type Release,
} from "../storage/remote/manifest.js";
import { whyOlder } from "../storage/remote/order.js";
import { badOption } from "./errors.js";
import { explain, isExpected, within } from "./failures.js";
import { type FilterFile, readFilter } from "./files.js";
import { Options, type OptionTable } from "./options.js";
import { provenPatch } from "./proven-patch.js";
import { PublishedFolder } from "./published-folder.js";
import { type Reporter, SilentReporter } from "./reporter.js";
import { overloadOf, withoutUndefined } from "./summary.js";
import { TEXT, whole } from "./values.js";

const DEFAULT_KEEP = 7;

export const PUBLISH_OPTIONS: OptionTable = {
  to: { value: "FOLDER", help: "the folder that the host serves; keep it between runs" },
  keep: { value: "N", help: `make patches from the last N files (default ${DEFAULT_KEEP})` },
};

/** The flags of `bloomery publish`. */
export interface PublishOptions {
  /** The folder that the host serves. Keep it between runs. */
  to: string;
  /** Makes patches from this many earlier files. Default: 7. */
  keep?: number | undefined;
}

/** What `bloomery publish --json` prints. */
export interface PublishReport {
  manifest: string;
  file: string;
  fileBytes: number;
  checksum: string;
  generation?: number;
  asOf?: number;
  patches: { file: string; patchBytes: number }[];
  written: string[];
  removed: string[];
  warnings: string[];
}

/** Publishes a filter file, given as its bytes or its path, as `bloomery publish` does. */
export async function publishFilter(
  file: Uint8Array | string,
  options: PublishOptions,
): Promise<PublishReport> {
  if (!(file instanceof Uint8Array) && !TEXT.parse(file))
    throw badOption("The file must be a Uint8Array or a path.");
  const reporter = new SilentReporter();
  const report = await publishFile(file, Options.fromObject(options, PUBLISH_OPTIONS), reporter);
  return { ...report, warnings: reporter.warnings };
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
    const overload = overloadOf(file.filter);
    if (overload) reporter.warn(overload);
    return reportOn(
      folder,
      folder.exclusively(() => update(folder, file, keep, reporter)),
    );
  } finally {
    file.filter.dispose();
  }
}

/** Writes the manifest last, so that a run that stops early offers nothing new. */
function update(folder: PublishedFolder, file: FilterFile, keep: number, reporter: Reporter) {
  const last = folder.manifest();
  const checksum = checksumOf(file.bytes);
  const repeated = last?.current.checksum === checksum;
  const current = repeated ? last.current : releaseOf(file, last?.current);
  if (last && !repeated) checkSuccession(file, current, last.current, folder, reporter);

  folder.put(filterFileName(checksum), file.bytes);
  const previous: EarlierFile[] = [];
  for (const earlier of last ? [last.current, ...last.previous] : []) {
    // Publishing the same file again mends the folder, and takes nothing away from it.
    if (earlier.checksum === checksum || (!repeated && previous.length >= keep)) continue;
    const base = folder.filter(earlier.checksum);
    if (!base) {
      const name = join(folder.path, filterFileName(earlier.checksum));
      reporter.warn(`${name} is missing or damaged, so its holders will fetch the whole new file.`);
      continue;
    }
    reporter.progress(`Making patch ${previous.length + 1}`);
    const patch = provenPatch(base, file.bytes);
    const patchSize = patch.length < file.bytes.length ? patch.length : undefined;
    if (patchSize) folder.put(patchFileName(earlier.checksum, checksum), patch);
    previous.push({ checksum: earlier.checksum, patchSize });
  }
  const manifest = { current, previous };
  if (!repeated || JSON.stringify(previous) !== JSON.stringify(last.previous)) {
    folder.put(MANIFEST_NAME, Buffer.from(formatManifest(manifest)));
  }

  try {
    if (last && !repeated) folder.sweep(manifest, last);
  } catch (error) {
    const failure = explain("The file is published, but old ones could not be removed", error);
    if (!isExpected(failure)) throw failure;
    reporter.warn(failure.message);
  }
  return manifest;
}

function releaseOf({ bytes, filter }: FilterFile, last: Release | undefined): Release {
  const publishedAt = Math.max(Date.now(), (last?.publishedAt ?? 0) + 1);
  return { checksum: checksumOf(bytes), size: bytes.length, publishedAt, ...filter.stamp };
}

/** Refuses a step back, and warns of what would trouble the clients that hold the last file. */
function checkSuccession(
  file: FilterFile,
  next: Release,
  last: Release,
  folder: PublishedFolder,
  reporter: Reporter,
): void {
  const why = whyOlder(next, last);
  if (why) {
    throw new FilterError(
      "outdated",
      `${file.name} is older than the file published in ${folder.path}: ${why}. ` +
        `To go back to an old list, build it again with a higher --generation.`,
    );
  }
  if (last.generation !== undefined && (next.generation ?? last.generation) === last.generation) {
    reporter.warn(
      `${file.name} replaces generation ${last.generation} but has no higher --generation.`,
    );
  }
  const bytes = folder.filter(last.checksum);
  const held = bytes && deserialize(bytes);
  if (held && held.keyRule !== file.filter.keyRule) {
    reporter.warn(
      `The key rule changes from ${held.keyRule} to ${file.filter.keyRule}; ` +
        `a Prefilter that is using the last file will refuse this one.`,
    );
  }
  held?.dispose();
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
