import { join } from "node:path";
import { deserialize } from "../../index.js";
import {
  checksumOf,
  type EarlierFile,
  filterFileName,
  formatManifest,
  type Manifest,
  MANIFEST_NAME,
  patchFileName,
  type Release,
} from "../../storage/remote/manifest.js";
import { whyOlder } from "../../storage/remote/order.js";
import type { Command, Report } from "../command.js";
import { explain, isExpected, UserError } from "../errors.js";
import { type FilterFile, readFilter } from "../files.js";
import { PublishedFolder } from "../published-folder.js";
import { overloadOf } from "../summary.js";
import type { Terminal } from "../terminal.js";
import { TEXT, whole } from "../values.js";
import { counted } from "../wording.js";
import { provenPatch } from "./diff.js";

const DEFAULT_KEEP = 7;

export const publish: Command = {
  name: "publish",
  usage: "FILE --to FOLDER [--keep N]",
  summary: "Write a filter, its patches and a manifest for a static host",
  operands: [1, 1],
  options: {
    to: { value: "FOLDER", help: "the folder that the host serves; keep it between runs" },
    keep: { value: "N", help: `make patches from the last N files (default ${DEFAULT_KEEP})` },
  },
  examples: [
    "bloomery publish names.bloom --to public/filters/names",
    "bloomery publish names.bloom --to public/filters/names --keep 30",
  ],

  async run(args, terminal) {
    const folder = new PublishedFolder(args.require("to", TEXT));
    const keep = args.get("keep", whole(0)) ?? DEFAULT_KEEP;
    const file = await readFilter(args.operands[0]);
    const overload = overloadOf(file.filter);
    if (overload) terminal.warn(overload);
    const manifest = folder.exclusively(() => update(folder, file, keep, terminal));
    return { report: reportOn(folder, manifest) };
  },
};

/** Writes the manifest last, so that a run that stops early offers nothing new. */
function update(folder: PublishedFolder, file: FilterFile, keep: number, terminal: Terminal) {
  const last = folder.manifest();
  const checksum = checksumOf(file.bytes);
  const repeated = last?.current.checksum === checksum;
  const current = repeated ? last.current : releaseOf(file, last?.current);
  if (last && !repeated) checkSuccession(file, current, last.current, folder, terminal);

  folder.put(filterFileName(checksum), file.bytes);
  const previous: EarlierFile[] = [];
  for (const earlier of last ? [last.current, ...last.previous] : []) {
    // Publishing the same file again mends the folder, and takes nothing away from it.
    if (earlier.checksum === checksum || (!repeated && previous.length >= keep)) continue;
    const base = folder.filter(earlier.checksum);
    if (!base) {
      const name = join(folder.path, filterFileName(earlier.checksum));
      terminal.warn(`${name} is missing or damaged, so its holders will fetch the whole new file.`);
      continue;
    }
    terminal.progress(`Making patch ${previous.length + 1}`);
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
    terminal.warn(failure.message);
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
  terminal: Terminal,
): void {
  const why = whyOlder(next, last);
  if (why) {
    throw new UserError(
      `${file.name} is older than the file published in ${folder.path}: ${why}. ` +
        `To go back to an old list, build it again with a higher --generation.`,
    );
  }
  if (last.generation !== undefined && (next.generation ?? last.generation) === last.generation) {
    terminal.warn(
      `${file.name} replaces generation ${last.generation} but has no higher --generation.`,
    );
  }
  const bytes = folder.filter(last.checksum);
  const held = bytes && deserialize(bytes);
  if (held && held.keyRule !== file.filter.keyRule) {
    terminal.warn(
      `The key rule changes from ${held.keyRule} to ${file.filter.keyRule}; ` +
        `a Prefilter that is using the last file will refuse this one.`,
    );
  }
  held?.dispose();
}

function reportOn({ path, written, removed }: PublishedFolder, manifest: Manifest): Report {
  const { checksum, size, generation, asOf } = manifest.current;
  const patches = manifest.previous.flatMap(({ checksum: base, patchSize }) =>
    patchSize ? [{ file: join(path, patchFileName(base, checksum)), patchBytes: patchSize }] : [],
  );
  const fields = {
    manifest: join(path, MANIFEST_NAME),
    file: join(path, filterFileName(checksum)),
    fileBytes: size,
    checksum,
    generation,
    asOf,
    patches,
    written,
    removed,
  };
  const changes = `${counted(written.length, "file")} written, ${removed.length} removed`;
  const rows = [
    ["manifest", fields.manifest],
    ["file", `${fields.file} (${counted(size, "byte")})`],
    ...patches.map(({ file, patchBytes }) => ["patch", `${file} (${counted(patchBytes, "byte")})`]),
    ["changes", written.length > 0 ? changes : "none: this file is already published"],
  ];
  return { fields, rows };
}
