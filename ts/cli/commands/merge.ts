import { type AnyFilter, deserialize, FilterError } from "../../index.js";
import { readFilter } from "../../node/files.js";
import { STAMP_OPTIONS, stampOf } from "../../node/stamp.js";
import { overloadOf } from "../../node/summary.js";
import { inputName } from "../../node/wording.js";
import type { Command } from "../command.js";
import { outputOption, outputPath, writeOutput } from "../output.js";
import { describeFilter } from "../summary.js";

/** A filter of a kind that has `union`. The library refuses two of different kinds. */
type Part = AnyFilter & { union(other: AnyFilter): Part };

export const merge: Command = {
  name: "merge",
  usage: "FILE... -o FILE [options]",
  summary: "Join Bloom filters that were built with the same --capacity and settings",
  operands: [1, Infinity],
  options: { output: outputOption("FILE"), ...STAMP_OPTIONS },
  examples: ["bloomery merge east.bloom west.bloom -o all.bloom --generation 12"],

  async run(args, terminal) {
    const stamp = stampOf(args, terminal);
    const output = outputPath(args);
    const [first, ...others] = args.operands;
    let merged = await readPart(first);
    // A lone file is joined with itself, so that it too loses its generation.
    if (others.length === 0) merged = merged.union(merged);
    for (const path of others) {
      const parts = [merged, await readPart(path)];
      try {
        merged = parts[0].union(parts[1]);
      } catch (error) {
        if (!(error instanceof FilterError && error.code === "incompatible")) throw error;
        throw new FilterError(
          "incompatible",
          `${inputName(path)} does not fit ${inputName(first)}: ${error.message}. Build ` +
            `each with the same --capacity (that of the whole), --kind, --rate, --hash, --keys and --salt.`,
        );
      }
      for (const part of parts) part.dispose();
    }
    const bytes = merged.serialize({ ...merged.stamp, ...stamp });
    merged.dispose();
    await writeOutput(output, bytes, terminal);

    const filter = deserialize(bytes);
    const overload = overloadOf(filter);
    if (overload) terminal.warn(overload);
    return { report: describeFilter(output, bytes, filter) };
  },
};

async function readPart(path: string): Promise<Part> {
  const { name, filter } = await readFilter(path);
  if ("union" in filter) return filter;
  const advice = filter.kind === "static" ? " Give all the lists to one build instead." : "";
  throw new FilterError(
    "wrong-kind",
    `${name} is a ${filter.kind} filter; only Bloom filters merge.${advice}`,
  );
}
