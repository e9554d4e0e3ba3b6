import { FilterError } from "../../index.js";
import { badOption } from "../errors.js";
import { checkOutput, replaceFile } from "../files.js";
import { camelCase, Options } from "../options.js";
import { SilentReporter } from "../reporter.js";
import { TEXT } from "../values.js";
import { BUILD_OPTIONS, buildFromLists } from "./build.js";
import type { BuildOptions, BuildResult } from "./types.js";

/**
 * Builds a filter file from the lists at these paths, as `bloomery build` does. It prints nothing:
 * warnings are in the report.
 *
 * @throws FilterError with a `code`. For `bad-list` it is a `ListError`, with `file` and `line`.
 * @example const { file, report } = await buildFilter(["domains.txt"], { keys: "domain" });
 */
export async function buildFilter(
  lists: readonly string[],
  options: BuildOptions = {},
): Promise<BuildResult> {
  try {
    const paths = checkPaths(lists);
    const table = { ...BUILD_OPTIONS, output: { value: "FILE", help: "the file to write" } };
    const checked = Options.fromObject(options, table);
    const output = checked.get("output", TEXT);
    if (output === "-") throw badOption("The option output must be a file's path, not -.");
    if (output) checkOutput(output, [...paths, ...checked.all("exclude", TEXT)]);

    const reporter = new SilentReporter();
    const { file, report } = await buildFromLists(paths, checked, reporter);
    if (output) replaceFile(output, file);
    const { warnings } = reporter;
    return { file, report: { ...(output && { file: output }), ...report, warnings } };
  } catch (error) {
    if (error instanceof FilterError) error.message += optionNames(error.message);
    throw error;
  }
}

function checkPaths(lists: unknown): string[] {
  if (Array.isArray(lists) && lists.length > 0 && lists.every((path) => TEXT.parse(path))) {
    return [...(lists as string[])];
  }
  throw badOption('The lists must be an array of one or more paths, such as ["domains.txt"].');
}

/** Advice names flags. This says what they are called in a script. */
function optionNames(message: string): string {
  const words = message.match(/(?<=\s--|^--|\(--)[a-z-]+/g) ?? [];
  const flags = [...new Set(words)].filter((flag) => Object.hasOwn(BUILD_OPTIONS, flag));
  const names = flags.map((flag) => {
    return `--${flag} is ${camelCase(flag)}${BUILD_OPTIONS[flag].value ? "" : ": true"}`;
  });
  return names.length > 0 ? ` (In the options, ${names.join("; ")}.)` : "";
}
