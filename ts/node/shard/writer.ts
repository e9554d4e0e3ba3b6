// Puts a build into the folder that a host serves. Other people's files in it are never touched.
import * as fs from "node:fs";
import { open } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { BUILD_ID, formatShardManifest, type ShardManifest } from "../../formats/shard-manifest.js";
import { shardPath } from "../../formats/shard-layout.js";
import { MANIFEST_NAME } from "../../formats/published-manifest.js";
import { removeDrafts } from "../drafts.js";
import { badOption } from "../errors.js";
import { explain, isSystemError, within } from "../failures.js";
import { makeFolder, replaceFile } from "../files.js";
import { type Lock, locked, lockFolder } from "../publish/lock.js";
import { readManifest } from "./folder.js";

/** Each write waits for the disk, so several are under way at once. */
const PARALLEL_WRITES = 16;
const CONFIRM_LOCK_EVERY_MS = 200;

/** The folder's manifest, if any. One that cannot be read may be a web app's, so it is an error. */
function manifestIn(folder: string): ShardManifest | undefined {
  const context = `${join(folder, MANIFEST_NAME)} is in the way (move it, or choose another --to)`;
  return within(context, () => readManifest(folder));
}

/** Checks, before any long work and without creating it, that the folder can take a build. */
export function checkFolder(folder: string): void {
  within(`Cannot write to ${folder}`, () => {
    let nearest = resolve(folder);
    while (!fs.existsSync(nearest) && dirname(nearest) !== nearest) nearest = dirname(nearest);
    if (!fs.statSync(nearest).isDirectory()) throw badOption(`${nearest} is a file, not a folder.`);
    fs.accessSync(nearest, fs.constants.W_OK);
  });
  manifestIn(folder);
}

/** The folder's only writer, until `release`. */
export class ShardWriter {
  /** The manifest that the folder had at the start. */
  last: ShardManifest | undefined;
  /** How many files this run wrote. */
  written = 0;
  #confirmedAt = performance.now();

  private constructor(
    readonly folder: string,
    private readonly lock: Lock,
  ) {}

  /** Runs `action` while it holds the folder's lock. */
  static async exclusively<T>(folder: string, action: (writer: ShardWriter) => Promise<T>) {
    let lock: Lock;
    try {
      makeFolder(folder);
      lock = await lockFolder(folder);
    } catch (error) {
      throw explain(`Cannot write to ${folder}`, error);
    }
    try {
      const writer = new ShardWriter(folder, lock);
      writer.last = manifestIn(folder);
      removeDrafts(folder);
      return await action(writer);
    } finally {
      await lock.release();
    }
  }

  /** Lets the lock be renewed and signals be handled. Call it often. */
  async confirmLock(isUrgent = false): Promise<void> {
    if (!isUrgent && performance.now() < this.#confirmedAt + CONFIRM_LOCK_EVERY_MS) return;
    await this.lock.confirm().catch((error: unknown) => {
      throw explain(`Cannot write to ${this.folder}`, error);
    });
    this.#confirmedAt = performance.now();
  }

  /** Writes the shards that are not there with these bytes, and waits until they are on the disk. */
  async putShards(build: string, files: Iterable<Uint8Array>, onProgress: (done: number) => void) {
    const writes: Promise<void>[] = [];
    let number = 0;
    try {
      for (const bytes of files) {
        const write = this.#put(join(this.folder, shardPath(build, number++)), bytes);
        write.catch(() => {}); // It is awaited below, perhaps after it has failed.
        if (writes.push(write) > PARALLEL_WRITES) await writes.shift();
        await this.confirmLock();
        onProgress(number);
      }
      await Promise.all(writes);
    } finally {
      await Promise.allSettled(writes);
    }
  }

  /** Writes the manifest, provided that no other run has written one since this one began. */
  async commit(manifest: ShardManifest): Promise<void> {
    await this.confirmLock(true);
    const [present, last, next] = [manifestIn(this.folder), this.last, manifest].map(
      (each) => each && formatShardManifest(each),
    );
    // A run that was paused for long may have lost its lock without knowing it yet.
    if (present !== last) throw explain(`Cannot write to ${this.folder}`, locked());
    if (next === last) return;
    replaceFile(join(this.folder, MANIFEST_NAME), Buffer.from(next!));
    this.written++;
  }

  /** The ids of the builds that have a folder, whether or not the manifest names them. */
  builds(): string[] {
    return namesIn(this.folder, BUILD_ID, "isDirectory");
  }

  /** Removes a build's shards, unless the manifest on the disk names it. True if it had any. */
  async remove(build: string): Promise<boolean> {
    let hadShards = false;
    const folder = join(this.folder, build);
    for (const name of namesIn(folder, /^\d+$/, "isDirectory")) {
      await this.confirmLock(true);
      const manifest = manifestIn(this.folder);
      if (manifest?.build === build || manifest?.previous.includes(build)) return false;
      const part = join(folder, name);
      const shards = namesIn(part, /^\d+\.shard$/, "isFile");
      for (const shard of shards) fs.rmSync(join(part, shard));
      hadShards ||= shards.length > 0;
      removeDrafts(part);
      removeIfEmpty(part);
    }
    removeIfEmpty(folder);
    return hadShards;
  }

  async #put(path: string, bytes: Uint8Array): Promise<void> {
    try {
      if (!fs.existsSync(path)) await create(path, bytes);
      else if (fs.readFileSync(path).equals(bytes)) return;
      else replaceFile(path, bytes); // A page may be reading it.
      this.written++;
    } catch (error) {
      throw isSystemError(error) ? explain(`Cannot write ${path}`, error) : error;
    }
  }
}

async function create(path: string, bytes: Uint8Array): Promise<void> {
  makeFolder(dirname(path));
  const file = await open(path, "wx");
  try {
    await file.writeFile(bytes);
    await file.sync();
  } finally {
    await file.close();
  }
}

function namesIn(folder: string, pattern: RegExp, test: "isFile" | "isDirectory"): string[] {
  const entries = fs.readdirSync(folder, { withFileTypes: true });
  return entries.filter((entry) => entry[test]() && pattern.test(entry.name)).map((e) => e.name);
}

function removeIfEmpty(folder: string): void {
  if (fs.readdirSync(folder).length === 0) fs.rmdirSync(folder);
}
