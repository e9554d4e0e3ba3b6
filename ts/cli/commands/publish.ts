import { PUBLISH_OPTIONS, publishFile } from "../../node/publish/publish.js";
import { counted } from "../../node/wording.js";
import type { Command } from "../command.js";

export const publish: Command = {
  name: "publish",
  usage: "FILE --to FOLDER [--keep N]",
  summary: "Write a filter, its patches and a manifest for a static host",
  operands: [1, 1],
  options: PUBLISH_OPTIONS,
  examples: [
    "bloomery publish names.bloom --to public/filters/names",
    "bloomery publish names.bloom --to public/filters/names --keep 30",
  ],

  async run(args, terminal) {
    const fields = await publishFile(args.operands[0], args, terminal);
    const { written, removed, patches, fileBytes: size } = fields;
    const changes = `${counted(written.length, "file")} written, ${removed.length} removed`;
    const rows = [
      ["manifest", fields.manifest],
      ["file", `${fields.file} (${counted(size, "byte")})`],
      ...patches.map(({ file, patchBytes }) => [
        "patch",
        `${file} (${counted(patchBytes, "byte")})`,
      ]),
      ["changes", written.length > 0 ? changes : "none: this file is already published"],
    ];
    return { report: { fields, rows } };
  },
};
