// Joins Bloom filters.
import { ToolError } from "../../diagnostics/errors.js";
import { named, say } from "../../diagnostics/message.js";
import type { Reporter } from "../../diagnostics/reporter.js";
import { inputName } from "../../diagnostics/wording.js";
import { type AnyFilter, deserialize, FilterError } from "../../index.js";
import type { Parsed } from "../../options/schema.js";
import { inspectFilter, overloadOf, readFilter } from "../sources/file.js";
import { type STAMP_OPTIONS, stampFrom } from "./options.js";

/** A filter of a kind that has `union`. The library refuses two of different kinds. */
type Part = AnyFilter & { union(other: AnyFilter): Part };

export async function merge(
  [first, ...others]: string[],
  options: Parsed<typeof STAMP_OPTIONS>,
  reporter: Reporter,
) {
  const stamp = stampFrom(options, reporter);
  let merged = await readPart(first);
  // A lone file is joined with itself, so that it too loses its generation.
  if (others.length === 0) merged = merged.union(merged);
  for (const path of others) {
    const parts = [merged, await readPart(path)];
    try {
      merged = parts[0].union(parts[1]);
    } catch (error) {
      if (!(error instanceof FilterError && error.code === "incompatible")) throw error;
      const problem = say`${inputName(path)} does not fit ${inputName(first)}: ${error.message}.
        Build each with the same ${named("capacity")} (that of the whole), ${named("kind")},
        ${named("rate")}, ${named("hash")}, ${named("keys")} and ${named("salt")}.`;
      throw new ToolError("incompatible", problem);
    }
    for (const part of parts) part.dispose();
  }
  const file = merged.serialize({ ...merged.stamp, ...stamp });
  merged.dispose();
  const filter = deserialize(file);
  reporter.warn("overloaded", overloadOf(filter));
  return { file, report: reporter.report(inspectFilter(file, filter)) };
}

async function readPart(path: string): Promise<Part> {
  const { name, filter } = await readFilter(path);
  if ("union" in filter) return filter;
  const advice = "keyCount" in filter ? " Give all the lists to one build instead." : "";
  const problem = `${name} is a ${filter.kind} filter; only Bloom filters merge.${advice}`;
  throw new ToolError("wrong-kind", problem);
}
