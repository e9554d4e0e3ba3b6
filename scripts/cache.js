// The per-user cache. It lies outside the checkout, so every clone and git install shares it.
//
// Builds may run at once, and may be killed. So there is no lock: each build fills a folder of its
// own, and the first to finish publishes it as a symbolic link. The folder itself cannot be renamed,
// because conda writes its path into the programs that it installs.
import { randomUUID } from "node:crypto";
import {
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { homedir } from "node:os";
import { basename, join, resolve } from "node:path";

const ABANDONED_AFTER_MS = 24 * 3600 * 1000;

const cacheRoot = resolve(
  process.env.BLOOMERY_CACHE ||
    join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "bloomery"),
);

/** @param {string} path */
const remove = (path) => rmSync(path, { recursive: true, force: true });

/**
 * The cache folder `name`, if it was filled to the end.
 * @param {string} name
 * @returns {string | undefined}
 */
export function finished(name) {
  const path = join(cacheRoot, name);
  return existsSync(join(path, ".finished")) ? realpathSync(path) : undefined;
}

/**
 * Removes what killed builds left of `name`.
 * @param {string} name
 */
function removeAbandoned(name) {
  for (const entry of readdirSync(cacheRoot)) {
    const path = join(cacheRoot, entry);
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (!stats || existsSync(join(path, ".finished"))) continue;
    const isOld = Date.now() - stats.mtimeMs > ABANDONED_AFTER_MS;
    if (entry === name || (entry.startsWith(`${name}_`) && isOld)) remove(path);
  }
}

/**
 * The cache folder `name`, which `fill` creates unless another run did so to the end.
 * @param {string} name
 * @param {(folder: string) => void} fill
 * @returns {string}
 */
export function cached(name, fill) {
  const found = finished(name);
  if (found) return found;
  console.error(`Installing ${name} into ${cacheRoot}`);
  mkdirSync(cacheRoot, { recursive: true });
  removeAbandoned(name);
  const folder = join(cacheRoot, `${name}_${randomUUID().slice(0, 8)}`);
  try {
    fill(folder);
    writeFileSync(join(folder, ".finished"), "");
    symlinkSync(basename(folder), join(cacheRoot, name));
  } catch (error) {
    remove(folder);
    if (!finished(name)) throw error;
  }
  return realpathSync(join(cacheRoot, name));
}
