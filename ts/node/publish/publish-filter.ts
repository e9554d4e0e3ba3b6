import { isUint8Array } from "node:util/types";
import { badOption } from "../errors.js";
import { Options } from "../options.js";
import { SilentReporter } from "../reporter.js";
import { TEXT } from "../values.js";
import { PUBLISH_OPTIONS, publishFile } from "./publish.js";
import type { PublishOptions, PublishReport } from "./types.js";

/**
 * Publishes a filter file, given as its bytes or its path, as `bloomery publish` does. It prints
 * nothing: warnings are in the report.
 *
 * @throws FilterError `outdated`, `locked`, `file-failed`, `bad-manifest`, `bad-option`, or the code
 *   of a damaged file.
 * @example await publishFilter(file, { to: "public/filters/domains", keep: 7 });
 */
export async function publishFilter(
  file: Uint8Array | string,
  options: PublishOptions,
): Promise<PublishReport> {
  if (!isUint8Array(file) && !TEXT.parse(file)) {
    throw badOption("The file must be a Uint8Array, such as the `file` of buildFilter, or a path.");
  }
  // A copy, since the caller may reuse the array while this waits for the lock.
  const source = typeof file === "string" ? file : new Uint8Array(file);
  const reporter = new SilentReporter();
  const report = await publishFile(source, Options.fromObject(options, PUBLISH_OPTIONS), reporter);
  return { ...report, warnings: reporter.warnings };
}
