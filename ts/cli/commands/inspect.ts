import { readFilter } from "../../node/files.js";
import { ShardFolder, shardFolderAt } from "../../node/shard/folder.js";
import type { Command } from "../command.js";
import { describeShards } from "../shard-folder.js";
import { describeFilter } from "../summary.js";

export const inspect: Command = {
  name: "inspect",
  usage: "FILE",
  summary: "Show a filter file's kind, settings, stamp and load",
  operands: [1, 1],
  options: {},
  examples: ["bloomery inspect domains.bloom", "bloomery inspect domains.bloom --json"],

  async run({ operands: [path] }, terminal) {
    const folder = shardFolderAt(path);
    if (folder) return { report: await describeShards(path, ShardFolder.open(folder), terminal) };
    const { bytes, filter } = await readFilter(path);
    return { report: describeFilter(path, bytes, filter) };
  },
};
