// The folder that `publish` keeps. Other people's files in it are never touched.
import * as fs from "node:fs";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { type AnyFilter, deserialize, FilterError } from "../../index.js";
import {
  checksumOf,
  filterFileName,
  formatManifest,
  type Manifest,
  MANIFEST_NAME,
  parseManifest,
  patchFileName,
} from "../../formats/published-manifest.js";
import { removeDrafts } from "../drafts.js";
import { explain, within } from "../failures.js";
import { makeFolder, replaceFile } from "../files.js";
import { type Lock, locked, lockFolder } from "./lock.js";

const PATCH_NAME = /^([0-9a-f]{32})-([0-9a-f]{32})\.patch$/;
const FILTER_NAME = /^([0-9a-f]{32})\.bloom$/;

export class PublishedFolder {
  /** The names of the files that this run wrote, in order. */
  readonly written: string[] = [];
  readonly removed: string[] = [];
  #lock: Lock | undefined;

  constructor(readonly path: string) {}

  /** Runs `action` as the folder's only publisher, after clearing what killed runs left. */
  async exclusively<T>(action: () => Promise<T>): Promise<T> {
    try {
      makeFolder(this.path);
      this.#lock = await lockFolder(this.path);
    } catch (error) {
      throw this.#cannotPublish(error);
    }
    try {
      this.removed.push(...removeDrafts(this.path));
      return await action();
    } finally {
      await this.#lock.release();
    }
  }

  /** Lets the lock be renewed and signals be handled. Call it between long steps. */
  async confirmLock(): Promise<void> {
    await this.#lock?.confirm().catch((error: unknown) => {
      throw this.#cannotPublish(error);
    });
  }

  /** The manifest, if any. One that cannot be read may be a web app's, so it is an error. */
  manifest(): Manifest | undefined {
    const bytes = this.#read(MANIFEST_NAME);
    const context = `${join(this.path, MANIFEST_NAME)} is in the way (move it, or choose another --to)`;
    return bytes && within(context, () => parseManifest(new TextDecoder().decode(bytes)));
  }

  /** Calls `use` with the filter file that has this checksum, unless it is missing or damaged. */
  withFilter<T>(checksum: string, use: (filter: AnyFilter, bytes: Uint8Array) => T): T | undefined {
    const bytes = this.#read(filterFileName(checksum));
    const filter = bytes && checksumOf(bytes).startsWith(checksum) && deserializeIfIntact(bytes);
    if (!filter) return undefined;
    try {
      return use(filter, bytes);
    } finally {
      filter.dispose();
    }
  }

  /** Writes a file, unless it is there with these bytes. */
  async put(name: string, bytes: Uint8Array): Promise<void> {
    await this.confirmLock();
    this.#write(name, bytes);
  }

  /** Writes the manifest, provided that the folder still has `last`. */
  async commit(manifest: Manifest, last: Manifest | undefined): Promise<void> {
    await this.confirmLock();
    // A run that was paused for long may have lost its lock without knowing it yet.
    if (!isDeepStrictEqual(this.manifest(), last)) throw this.#cannotPublish(locked());
    this.#write(MANIFEST_NAME, Buffer.from(formatManifest(manifest)));
  }

  /** Removes the files published before, but for those that `current` lists and `last` offers. */
  sweep(current: Manifest, last: Manifest): void {
    const kept = new Set([
      ...downloadsOf(current),
      ...downloadsOf(last),
      ...current.previous.map(({ checksum }) => filterFileName(checksum)),
    ]);
    for (const entry of fs.readdirSync(this.path, { withFileTypes: true })) {
      if (kept.has(entry.name) || !entry.isFile() || !this.#wasPublished(entry.name)) continue;
      fs.rmSync(join(this.path, entry.name));
      this.removed.push(entry.name);
    }
  }

  /** A file of ours is known by its name being the checksums that it holds. */
  #wasPublished(name: string): boolean {
    const filter = FILTER_NAME.exec(name);
    if (filter) return this.withFilter(filter[1], () => true) ?? false;
    const ends = PATCH_NAME.exec(name)?.slice(1);
    const bytes = ends && this.#read(name);
    return bytes !== undefined && ends!.every((checksum) => bytes.includes(checksum, 0, "hex"));
  }

  #write(name: string, bytes: Uint8Array): void {
    if (this.#read(name)?.equals(bytes)) return;
    replaceFile(join(this.path, name), bytes);
    this.written.push(name);
  }

  #cannotPublish(error: unknown): unknown {
    return explain(`Cannot publish to ${this.path}`, error);
  }

  #read(name: string): Buffer | undefined {
    const path = join(this.path, name);
    return within(path, () => (fs.existsSync(path) ? fs.readFileSync(path) : undefined));
  }
}

/** The files that a client holding `manifest` may ask for. */
function downloadsOf({ current, previous }: Manifest): string[] {
  const patched = previous.filter(({ patchSize }) => patchSize !== undefined);
  const patches = patched.map(({ checksum }) => patchFileName(checksum, current.checksum));
  return [filterFileName(current.checksum), ...patches];
}

function deserializeIfIntact(bytes: Uint8Array): AnyFilter | undefined {
  try {
    return deserialize(bytes);
  } catch (error) {
    if (error instanceof FilterError && error.code !== "out-of-memory") return undefined;
    throw error;
  }
}
