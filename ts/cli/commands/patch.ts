import { applyPatch } from "../../index.js";
import { within } from "../../node/failures.js";
import { readBytes, readFilter } from "../../node/files.js";
import { counted, inputName } from "../../node/wording.js";
import { checksumOf } from "../../formats/published-manifest.js";
import type { Command } from "../command.js";
import { outputOption, outputPath, writeOutput } from "../output.js";

export const patch: Command = {
  name: "patch",
  usage: "FILE PATCH... -o FILE",
  summary: "Apply patches to a filter file, in the order given",
  operands: [2, Infinity],
  options: { output: outputOption("FILE") },
  examples: [
    "bloomery patch monday.bloom tuesday.patch -o tuesday.bloom",
    "bloomery patch names.bloom tuesday.patch wednesday.patch -o names.bloom",
  ],

  async run(args, terminal) {
    const [base, ...patches] = args.operands;
    const output = outputPath(args, patches);
    let { bytes } = await readFilter(base);
    let applied = 0;
    for (const path of patches) {
      const [before, change] = [bytes, await readBytes(path)];
      bytes = within(inputName(path), () => applyPatch(before, change));
      if (checksumOf(bytes) !== checksumOf(before)) applied++;
      else terminal.warn(`${inputName(path)}: the file is already this patch's result.`);
    }
    await writeOutput(output, bytes, terminal);

    const checksum = checksumOf(bytes);
    const rows = [
      ["file", output],
      ["file size", counted(bytes.length, "byte")],
      ["patches applied", `${applied} of ${patches.length}`],
      ["checksum", checksum],
    ];
    return {
      report: { fields: { file: output, fileBytes: bytes.length, applied, checksum }, rows },
    };
  },
};
