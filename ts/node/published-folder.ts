// The folder that `publish` keeps. Other people's files in it are never touched.
import * as fs from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { deserialize, FilterError } from "../index.js";
import {
  checksumOf,
  filterFileName,
  type Manifest,
  MANIFEST_NAME,
  parseManifest,
  patchFileName,
} from "../storage/remote/manifest.js";
import { badOption } from "./errors.js";
import { isSystemError, within } from "./failures.js";
import { replaceFile } from "./files.js";

const LOCK_NAME = ".bloomery.lock";
const PATCH_NAME = /^([0-9a-f]{32})-([0-9a-f]{32})\.patch$/;
const FILTER_NAME = /^([0-9a-f]{32})\.bloom$/;

export class PublishedFolder {
  /** The names of the files that this run wrote, in order. */
  readonly written: string[] = [];
  readonly removed: string[] = [];

  constructor(readonly path: string) {}

  /** Runs `action` as the folder's only publisher: a second would remove the first's new files. */
  exclusively<T>(action: () => T): T {
    const lock = join(this.path, LOCK_NAME);
    within(`Cannot publish to ${this.path}`, () => {
      if (fs.statSync(this.path, { throwIfNoEntry: false })?.isFile()) {
        throw badOption("it is a file, not a folder.");
      }
      fs.mkdirSync(this.path, { recursive: true });
      if (isAbandoned(this.#read(LOCK_NAME)?.toString())) fs.rmSync(lock, { force: true });
      try {
        fs.writeFileSync(lock, `${process.pid} ${hostname()}`, { flag: "wx" });
      } catch (error) {
        if (!isSystemError(error, "EEXIST")) throw error;
        throw new FilterError(
          "locked",
          `another publish is at work there. If none is, remove ${lock}.`,
        );
      }
    });
    try {
      return action();
    } finally {
      fs.rmSync(lock, { force: true });
    }
  }

  /** The manifest, if any. One that cannot be read may be a web app's, so it is an error. */
  manifest(): Manifest | undefined {
    const bytes = this.#read(MANIFEST_NAME);
    const context = `${join(this.path, MANIFEST_NAME)} is in the way (move it, or choose another --to)`;
    return bytes && within(context, () => parseManifest(new TextDecoder().decode(bytes)));
  }

  /** The filter file with this checksum, unless it is missing or damaged. */
  filter(checksum: string): Uint8Array | undefined {
    const bytes = this.#read(filterFileName(checksum));
    if (!bytes || !checksumOf(bytes).startsWith(checksum)) return undefined;
    try {
      deserialize(bytes).dispose();
      return bytes;
    } catch (error) {
      if (error instanceof FilterError && error.code !== "out-of-memory") return undefined;
      throw error;
    }
  }

  /** Writes a file, unless it is there with these bytes. */
  put(name: string, bytes: Uint8Array): void {
    if (this.#read(name)?.equals(bytes)) return;
    replaceFile(join(this.path, name), bytes);
    this.written.push(name);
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
    if (filter) return this.filter(filter[1]) !== undefined;
    const ends = PATCH_NAME.exec(name)?.slice(1);
    const bytes = ends && this.#read(name);
    return bytes !== undefined && ends!.every((checksum) => bytes.includes(checksum, 0, "hex"));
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

/** Whether a lock was left by a process of this machine that has since died. */
function isAbandoned(lock: string | undefined): boolean {
  const [pid, host] = lock?.split(" ") ?? [];
  if (host !== hostname() || !/^[1-9]\d{0,8}$/.test(pid)) return false;
  try {
    process.kill(Number(pid), 0); // Signal 0 only asks whether the process is there.
    return Number(pid) === process.pid;
  } catch (error) {
    return isSystemError(error, "ESRCH");
  }
}
