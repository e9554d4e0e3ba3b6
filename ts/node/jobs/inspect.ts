// What a file or a folder says of itself.
import type { Reporter } from "../../diagnostics/reporter.js";
import type { ForeignOptions } from "../sources/foreign/options.js";
import { openSource } from "../sources/open.js";

export async function inspect(file: string, options: ForeignOptions, reporter: Reporter) {
  const source = await openSource(file, options, reporter);
  try {
    return reporter.report({ file, ...(await source.inspect()), ...source.contents });
  } finally {
    source.dispose();
  }
}
