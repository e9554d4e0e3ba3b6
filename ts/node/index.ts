// bloomery/node: the command's jobs, for a script. They print nothing: warnings are in the report.
import { isUint8Array } from "node:util/types";
import { badOption } from "../diagnostics/errors.js";
import { Reporter } from "../diagnostics/reporter.js";
import type { ListSource } from "../lists/options.js";
import { type Given, parseOptions } from "../options/schema.js";
import { PATH } from "../options/values.js";
import { checkOutput, replaceFile } from "./io/files.js";
import { LIST, pathIn, type Source } from "./io/list-files.js";
import { build, BUILD_OPTIONS, type BuildResult } from "./jobs/build/build.js";
import { listPaths } from "./jobs/options.js";
import { publish, PUBLISH_OPTIONS, type PublishReport } from "./jobs/publish/publish.js";
import { shard, SHARD_OPTIONS, type ShardReport } from "./jobs/shard/shard.js";
import { verify, VERIFY_OPTIONS, type VerifyReport } from "./jobs/verify.js";

export { ListError } from "../diagnostics/errors.js";
export type { Fix } from "../diagnostics/message.js";
export type { Diagnostic, DiagnosticCode } from "../diagnostics/reporter.js";
export type { ListOptions } from "../lists/options.js";
export type { BuildReport } from "./jobs/build/build.js";
export type { BuildResult, PublishReport, ShardReport, Source, VerifyReport };

const SCRIPT_BUILD_OPTIONS = {
  ...BUILD_OPTIONS,
  output: { ...PATH, help: "a path to write the file to; it is returned either way" },
} as const;

// The flags of each command, in camel case. Its --help describes them.
export type BuildOptions = Given<typeof SCRIPT_BUILD_OPTIONS>;
export type ShardOptions = Given<typeof SHARD_OPTIONS>;
export type PublishOptions = Given<typeof PUBLISH_OPTIONS>;
export type VerifyOptions = Given<typeof VERIFY_OPTIONS>;

/**
 * Builds a filter file from lists, as `bloomery build` does.
 *
 * @throws FilterError with a `code`, and a `fix` if options would help. For `bad-list` it is a
 *   `ListError`, with `file` and `line`.
 * @example const { file, report } = await buildFilter(["domains.txt"], { keys: "domain" });
 */
export async function buildFilter(
  sources: readonly Source[],
  options: BuildOptions = {},
): Promise<BuildResult> {
  const [lists, { output, ...parsed }] = [
    listsIn(sources, 1),
    parseOptions(SCRIPT_BUILD_OPTIONS, options),
  ];
  const inputs = listPaths(lists, parsed);
  if (output === "-") throw badOption("`output` must be a file's path, not -.");
  if (output) checkOutput(output, inputs);
  const { file, report } = await build(lists, parsed, new Reporter());
  if (output) await replaceFile(output, file);
  return { file, report: { ...(output && { file: output }), ...report } };
}

/**
 * Writes a folder of shards from lists, as `bloomery shard` does.
 *
 * @throws FilterError as `buildFilter` does; also `locked`, or `bad-manifest`.
 * @example await shardFilter([{ entries: hashes }], { to: "public/passwords", keys: "hex" });
 */
export async function shardFilter(
  sources: readonly Source[],
  options: ShardOptions,
): Promise<ShardReport> {
  return shard(listsIn(sources, 1), parseOptions(SHARD_OPTIONS, options), new Reporter());
}

/**
 * Publishes a filter file, given as its bytes or its path, as `bloomery publish` does.
 *
 * @throws FilterError `outdated`, `locked`, `file-failed`, `bad-manifest`, `bad-option`, or the code
 *   of a damaged file.
 * @example await publishFilter(file, { to: "public/filters/domains", keep: 7 });
 */
export async function publishFilter(
  file: Uint8Array | string | URL,
  options: PublishOptions,
): Promise<PublishReport> {
  return publish(fileIn(file), parseOptions(PUBLISH_OPTIONS, options), new Reporter());
}

/**
 * Checks a filter's bytes, or the file or folder at a path, as `bloomery verify` does. A damaged
 * file or a missing key is no error: the report's `ok` is then false.
 *
 * @example const { ok, problems } = await verifyFilter("public/domains.bloom", ["domains.txt"]);
 */
export async function verifyFilter(
  file: Uint8Array | string | URL,
  sources: readonly Source[] = [],
  options: VerifyOptions = {},
): Promise<VerifyReport> {
  const parsed = parseOptions(VERIFY_OPTIONS, options);
  return verify(fileIn(file), listsIn(sources, 0), parsed, new Reporter());
}

function listsIn(sources: unknown, fewest: number): ListSource[] {
  const lists = Array.isArray(sources)
    ? Array.from(sources, (source) => LIST.parse(source))
    : undefined;
  if (lists && lists.length >= fewest && lists.every((list) => list !== undefined)) return lists;
  const count = fewest > 0 ? "one or more lists" : "lists";
  throw badOption(
    `The lists must be an array of ${count}, such as ["domains.txt"]. Each is ${LIST.expected}.`,
  );
}

function fileIn(file: unknown): Uint8Array | string {
  // A copy, since the caller may reuse the array while the job waits.
  const input = isUint8Array(file) ? new Uint8Array(file) : pathIn(file);
  if (input) return input;
  throw badOption(
    "The file must be a Uint8Array, such as the `file` of buildFilter, or a path with no NUL.",
  );
}
