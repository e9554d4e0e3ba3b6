import { SHARD_OPTIONS } from "../../node/shard/recipe.js";
import { shardLists } from "../../node/shard/shard.js";
import { TEXT } from "../../node/values.js";
import { counted } from "../../node/wording.js";
import type { Command } from "../command.js";
import { listRows, shardRows } from "../summary.js";

export const shard: Command = {
  name: "shard",
  usage: "LIST... --to FOLDER [options]",
  summary: "Split a very long list into small filters, of which a page downloads only one",
  operands: [1, Infinity],
  options: SHARD_OPTIONS,
  examples: [
    "bloomery shard pwned.txt --to public/passwords --format pwned",
    "list-names | bloomery shard - --to public/names --keys caseless --shard-bytes 8192",
  ],

  async run(args, terminal) {
    const inputs = [...args.operands, ...args.all("exclude", TEXT)];
    if (inputs.includes("-") && process.stdin.isTTY)
      terminal.complain("type the keys, then Ctrl-D.");
    const fields = await shardLists(args.operands, args, terminal);
    const { written, previous, removed } = fields;
    const changes = `${counted(written, "file")} written, ${counted(removed.length, "build")} removed`;
    const rows = [
      ["manifest", fields.manifest],
      ...shardRows(fields),
      ...listRows(fields),
      ["earlier builds", previous.join(", ") || "none"],
      ["changes", written + removed.length > 0 ? changes : "none: this build is already there"],
    ];
    return { report: { fields, rows } };
  },
};
