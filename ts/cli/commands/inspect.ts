import type { Command } from "../command.js";
import { FROM_OPTION } from "../foreign/options.js";
import { openFile } from "../open.js";

export const inspect: Command = {
  name: "inspect",
  usage: "FILE",
  summary: "Show a filter file's kind, settings, stamp and load",
  operands: [1, 1],
  options: FROM_OPTION,
  examples: [
    "bloomery inspect domains.bloom",
    "bloomery inspect domains.bloom --json",
    "bloomery inspect public/passwords   # a folder of shards",
    "bloomery inspect users.bin --from guava",
  ],

  async run(args, terminal) {
    const filter = await openFile(args.operands[0], args, terminal);
    return { report: await filter.describe() };
  },
};
