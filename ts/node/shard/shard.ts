// The work of `bloomery shard`: from lists to a folder of shards, and the report on it.
import { join } from "node:path";
import { hashKey } from "../../engine/small/hash.js";
import { FilterError } from "../../index.js";
import type { ShardManifest } from "../../formats/shard-manifest.js";
import { startEngine } from "../../query/shards/shard.js";
import { MANIFEST_NAME } from "../../formats/published-manifest.js";
import { Exclusions } from "../build/exclusions.js";
import { checkMinKeys, gatherMembers, type ListCounts } from "../build/gather.js";
import { explain, isExpected } from "../failures.js";
import { listsOf } from "../lists/settings.js";
import type { Options } from "../options.js";
import { keyCountFell } from "../publish/warnings.js";
import type { Reporter } from "../reporter.js";
import { stampOf } from "../stamp.js";
import { withoutUndefined } from "../summary.js";
import { grouped } from "../wording.js";
import { ShardFolder, type ShardSummary } from "./folder.js";
import { HashSpool } from "./hash-spool.js";
import { entryLimit, type Recipe, recipeOf } from "./recipe.js";
import { type Hashes, type Plan, planBuild, shardFiles } from "./split.js";
import { checkFolder, ShardWriter } from "./writer.js";

export interface ShardReport extends ShardSummary, ListCounts {
  /** The path of manifest.json. */
  manifest: string;
  duplicates: number;
  /** The entries of the `exclude` lists. */
  excluded?: number;
  /** How many files this run wrote. It is 0 if this build was already there. */
  written: number;
  /** The ids of the earlier builds that the folder still has, and of those that this run removed. */
  previous: string[];
  removed: string[];
}

export async function shardLists(
  paths: string[],
  options: Options,
  reporter: Reporter,
): Promise<ShardReport> {
  const recipe = recipeOf(options);
  const stamp = stampOf(options, reporter);
  const lists = listsOf(options, paths);
  checkFolder(recipe.folder);
  startEngine();

  const hashes = { members: new HashSpool(), excluded: new HashSpool() };
  const exclusions = new Exclusions(recipe.keyRule);
  try {
    const sink = {
      limit: entryLimit(recipe),
      add: (key: Uint8Array) => hashes.members.add(hashKey(key)),
    };
    const { counts, suffixes } = await gatherMembers(lists.members, sink, recipe, reporter);
    await exclusions.gather(lists.excluded, suffixes, reporter);
    for (const key of exclusions) hashes.excluded.add(hashKey(key));

    const plan = planBuild(hashes, recipe, stamp, reporter);
    checkMinKeys(plan.keyCount, recipe.minKeys, counts);
    const published = await ShardWriter.exclusively(recipe.folder, (writer) =>
      publish(writer, hashes, plan, recipe, reporter),
    );
    return withoutUndefined({
      manifest: join(recipe.folder, MANIFEST_NAME),
      ...published,
      ...counts,
      duplicates: hashes.members.length - plan.keyCount,
      excluded: options.has("exclude") ? exclusions.listed.length : undefined,
    });
  } catch (error) {
    const hash = error instanceof FilterError && error.key && Buffer.from(error.key);
    if (hash) exclusions.explainConflict(error, (key) => hash.equals(hashKey(key)));
    throw error;
  } finally {
    for (const held of [hashes.members, hashes.excluded, exclusions]) held.dispose();
  }
}

/** The manifest is written last, so a run that stops early offers nothing new. */
async function publish(
  writer: ShardWriter,
  hashes: Hashes,
  plan: Plan,
  { keep }: Recipe,
  reporter: Reporter,
) {
  const { last } = writer;
  const manifest = manifestAfter(last, plan, keep);
  const showProgress = (step: string, done: number) =>
    reporter.progress(`${step}: ${grouped(done)} of ${grouped(plan.shardCount)} shards`);
  const wasThere = writer.builds().includes(plan.build);
  let summary: ShardSummary;
  try {
    const files = shardFiles(hashes, plan);
    await writer.putShards(plan.build, files, (done) => showProgress("Writing", done));
    summary = await new ShardFolder(writer.folder, manifest).survey((number, error) => {
      if (error) throw error;
      showProgress("Checking", number);
      return writer.confirmLock();
    });
    if (summary.keyCount !== plan.keyCount) throw new Error("The shards do not hold every key.");
    await writer.commit(manifest);
  } catch (error) {
    // What cannot be removed now goes with the next run.
    if (!wasThere) await writer.remove(plan.build).catch(() => {});
    throw error;
  }
  if (last) warnOfChanges(manifest, last, reporter);
  // With no manifest before, nothing says which of the other builds pages still use.
  const removed = last ? await sweep(writer, manifest, reporter) : [];
  return { ...summary, written: writer.written, previous: manifest.previous, removed };
}

function manifestAfter(last: ShardManifest | undefined, plan: Plan, keep: number): ShardManifest {
  const earlier = last ? [last.build, ...last.previous] : [];
  const previous = earlier.filter((build) => build !== plan.build).slice(0, keep);
  const publishedAt =
    last?.build === plan.build
      ? last.publishedAt
      : Math.max(Date.now(), (last?.publishedAt ?? 0) + 1);
  return { ...plan, publishedAt, previous };
}

function warnOfChanges(next: ShardManifest, last: ShardManifest, reporter: Reporter): void {
  const fall = keyCountFell(next.keyCount, last.keyCount, "build");
  if (fall) reporter.warn(fall);
  if (next.keyRule !== last.keyRule) {
    reporter.warn(
      `The key rule changes from ${last.keyRule} to ${next.keyRule}. Pages that are open now ` +
        `cannot move to this build, and must be reloaded once theirs is removed.`,
    );
  }
}

/** Removes the builds that the manifest does not name, and returns their ids. */
async function sweep(writer: ShardWriter, manifest: ShardManifest, reporter: Reporter) {
  const kept = [manifest.build, ...manifest.previous];
  const removed: string[] = [];
  try {
    for (const build of writer.builds().filter((each) => !kept.includes(each))) {
      reporter.progress(`Removing build ${build}`, true);
      if (await writer.remove(build)) removed.push(build);
    }
  } catch (error) {
    const failure = explain("The build is published, but old ones could not be removed", error);
    if (!isExpected(failure)) throw failure;
    reporter.warn(failure.message);
  }
  return removed;
}
