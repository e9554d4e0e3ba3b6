// Opens the FILE of query, verify and inspect.
import { asText, deserialize, FilterError } from "../index.js";
import { within } from "../node/failures.js";
import { readBytes } from "../node/files.js";
import type { Options } from "../node/options.js";
import { ShardFolder, shardFolderAt } from "../node/shard/folder.js";
import { overloadOf } from "../node/summary.js";
import { inputName } from "../node/wording.js";
import { openForeign, withFormatAdvice } from "./foreign/open.js";
import { foreignSettingsOf } from "./foreign/options.js";
import type { OpenedFilter } from "./opened.js";
import { checkShards, openShards } from "./shard-folder.js";
import { describeFilter } from "./summary.js";
import type { Terminal } from "./terminal.js";

/** The codes that say what is wrong with a file. A failure of this machine says nothing about it. */
const FAULTS = ["not-a-filter", "truncated", "corrupt", "unsupported-version", "wrong-kind"];

/** With --from, `path` is always a file. */
const folderAt = (path: string, options: Options) =>
  foreignSettingsOf(options) ? undefined : shardFolderAt(path);

export async function openFile(
  path: string,
  options: Options,
  terminal: Terminal,
): Promise<OpenedFilter> {
  const folder = folderAt(path, options);
  if (folder) return openShards(path, ShardFolder.open(folder), terminal);
  const bytes = await readBytes(path);
  return within(inputName(path), () => load(path, bytes, options, terminal));
}

/** As `openFile`, but it checks every shard, and returns what is wrong instead of throwing it. */
export async function checkFile(
  path: string,
  options: Options,
  terminal: Terminal,
): Promise<OpenedFilter | FilterError> {
  const folder = folderAt(path, options);
  if (folder) {
    const checked = await checkShards(folder, terminal);
    return checked instanceof FilterError ? checked : openShards(path, checked, terminal);
  }
  const bytes = await readBytes(path);
  try {
    return load(path, bytes, options, terminal);
  } catch (error) {
    if (error instanceof FilterError && FAULTS.includes(error.code)) return error;
    throw error;
  }
}

function load(path: string, bytes: Uint8Array, options: Options, terminal: Terminal): OpenedFilter {
  const foreign = foreignSettingsOf(options);
  return withFormatAdvice(bytes, foreign !== undefined, () =>
    foreign ? openForeign(path, bytes, foreign, terminal) : openOwn(path, bytes),
  );
}

function openOwn(path: string, bytes: Uint8Array): OpenedFilter {
  const filter = deserialize(bytes);
  return {
    kind: filter.kind,
    keyRule: filter.keyRule,
    hasChecksum: true,
    overload: overloadOf(filter),
    mightContainMany: asText(filter).mightContainMany,
    describe: () => describeFilter(path, bytes, filter),
  };
}
