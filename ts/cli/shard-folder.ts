// What `query`, `inspect` and `verify` do with a folder of shards.
import { asText, FilterError } from "../index.js";
import { ShardFolder } from "../node/shard/folder.js";
import { counted, grouped } from "../node/wording.js";
import type { Report } from "./command.js";
import type { OpenedFilter } from "./opened.js";
import { shardRows } from "./summary.js";
import type { Terminal } from "./terminal.js";

const MAX_FAULTS_SHOWN = 3;

function survey(folder: ShardFolder, terminal: Terminal, onFault: (error: FilterError) => void) {
  const total = counted(folder.manifest.shardCount, "shard");
  return folder.survey((number, error) => {
    if (error) onFault(error);
    terminal.progress(`Checking: ${grouped(number)} of ${total}`);
  });
}

/** Reads every shard, and stops at one that does not load. */
async function describeShards(
  file: string,
  folder: ShardFolder,
  terminal: Terminal,
): Promise<Report> {
  const summary = await survey(folder, terminal, (error) => {
    throw error;
  });
  const { publishedAt, previous } = folder.manifest;
  return {
    fields: { file, ...summary, publishedAt, previous },
    rows: [
      ["folder", folder.path],
      ...shardRows(summary),
      ["earlier builds", previous.join(", ") || "none"],
    ],
  };
}

/** Reads a shard only when a key needs it. */
export const openShards = (
  file: string,
  folder: ShardFolder,
  terminal: Terminal,
): OpenedFilter => ({
  kind: folder.kind,
  keyRule: folder.keyRule,
  hasChecksum: true,
  overload: undefined,
  shardCount: folder.manifest.shardCount,
  mightContainMany: asText(folder).mightContainMany,
  describe: () => describeShards(file, folder, terminal),
});

/** The folder if its manifest and every shard are intact; otherwise, what is wrong with it. */
export async function checkShards(
  path: string,
  terminal: Terminal,
): Promise<ShardFolder | FilterError> {
  let folder: ShardFolder;
  try {
    folder = ShardFolder.open(path);
  } catch (error) {
    const faults = ["bad-manifest", "unsupported-version"];
    if (error instanceof FilterError && faults.includes(error.code)) return error;
    throw error;
  }
  const faults: FilterError[] = [];
  let faultCount = 0;
  const { keyCount, shardCount } = await survey(folder, terminal, (error) => {
    if (++faultCount <= MAX_FAULTS_SHOWN) faults.push(error);
  });
  if (faultCount > 0) {
    const shown = faults.map(({ message }) => message.replace(/\.$/, "")).join("; ");
    const more =
      faultCount > faults.length ? `; and ${grouped(faultCount - faults.length)} more` : "";
    return new FilterError(
      faults[0].code,
      `${grouped(faultCount)} of ${counted(shardCount, "shard")} did not load: ${shown}${more}. ` +
        `Run bloomery shard again to restore the folder.`,
    );
  }
  if (keyCount === folder.manifest.keyCount) return folder;
  return new FilterError(
    "bad-manifest",
    `the manifest counts ${counted(folder.manifest.keyCount, "key")}, but the shards hold ${grouped(keyCount)}`,
  );
}
