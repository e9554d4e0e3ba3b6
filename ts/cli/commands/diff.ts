import { readFilter } from "../../node/files.js";
import { provenPatch } from "../../node/proven-patch.js";
import { counted, percent } from "../../node/wording.js";
import { checksumOf } from "../../formats/published-manifest.js";
import type { Command } from "../command.js";
import { outputOption, outputPath, writeOutput } from "../output.js";

/** A patch saves little if it is more than this share of the file that it makes. */
const WORTHWHILE_SHARE = 0.9;

export const diff: Command = {
  name: "diff",
  usage: "OLD NEW -o PATCH",
  summary: "Make the patch that turns one filter file into another",
  operands: [2, 2],
  options: { output: outputOption("PATCH") },
  examples: ["bloomery diff monday.bloom tuesday.bloom -o tuesday.patch"],

  async run(args, terminal) {
    const output = outputPath(args, args.operands);
    const { bytes: from } = await readFilter(args.operands[0]);
    const { bytes: to } = await readFilter(args.operands[1]);
    const patch = provenPatch(from, to);
    await writeOutput(output, patch, terminal);

    const [base, result] = [checksumOf(from), checksumOf(to)];
    const share = patch.length / to.length;
    if (base === result) terminal.warn("The two files are the same.");
    else if (share > WORTHWHILE_SHARE) {
      terminal.warn(
        "The patch saves little or nothing. Patches are small between Bloom filters of some size " +
          "that were built with the same --kind, --capacity, --rate, --hash and --salt.",
      );
    }
    const fields = { file: output, patchBytes: patch.length, fileBytes: to.length, base, result };
    const rows = [
      ["patch", output],
      ["size", `${counted(patch.length, "byte")}, ${percent(share)} of the new file`],
      ["base", base],
      ["result", result],
    ];
    return { report: { fields, rows } };
  },
};
