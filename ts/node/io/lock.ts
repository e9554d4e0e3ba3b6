// One publisher at a time in a folder: a second one would remove the first one's new files.
// The lock is a directory whose time its owner renews. It is not from a library, since those hook
// the process's signals, which belong to the program that calls us.
import * as fs from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ToolError } from "../../diagnostics/errors.js";
import { isSystemError, unlessRefused } from "./failures.js";

const LOCK_NAME = ".bloomery.lock";
const RENEW_EVERY_MS = 1000;
/** A lock that has not been renewed for this long belongs to a run that died. */
const STALE_MS = 10_000;
const POLL_MS = 100;
/** Version 1.0 does not renew its lock, and a dead run's process id is used again sooner or later. */
const LONGEST_OLD_RUN_MS = 3_600_000;

export interface Lock {
  /** False once another run has taken the lock. */
  isHeld(): boolean;
  release(): void;
}

export const locked = () =>
  new ToolError("locked", "another publish is at work there. Try again when it has finished.");

const statOf = (path: string) => fs.statSync(path, { throwIfNoEntry: false });

/** Takes the lock, waiting for a dead run's lock to expire. Refuses as soon as its owner renews it. */
export async function lockFolder(folder: string): Promise<Lock> {
  const path = join(folder, LOCK_NAME);
  // The deadline is for a lock that is dated in the future.
  const deadline = performance.now() + STALE_MS + RENEW_EVERY_MS;
  const first = statOf(path);
  const isOldRunAlive = first?.isFile() ? isOwnerAlive(path, first) : undefined;
  if (isOldRunAlive) throw locked();
  for (let found = first; ; await sleep(POLL_MS), found = statOf(path)) {
    if (found && found.mtimeMs !== first?.mtimeMs) throw locked();
    const isExpired =
      found && (Date.now() - found.mtimeMs > STALE_MS || performance.now() > deadline);
    if (isExpired || (found && isOldRunAlive === false))
      fs.rmSync(path, { recursive: true, force: true });
    try {
      fs.mkdirSync(path);
      return hold(path);
    } catch (error) {
      if (!isSystemError(error, "EEXIST")) throw error;
    }
  }
}

/** Renews the lock until it is released. It is ours while it has the time that we last gave it. */
function hold(path: string): Lock {
  let time: number | undefined = fs.statSync(path).mtimeMs;
  const isHeld = () => time !== undefined && unlessRefused(() => statOf(path))?.mtimeMs === time;
  function renew(): void {
    fs.utimesSync(path, new Date(), new Date());
    time = fs.statSync(path).mtimeMs;
  }
  const timer = setInterval(() => isHeld() && unlessRefused(renew), RENEW_EVERY_MS).unref();
  function release(): void {
    clearInterval(timer);
    process.off("exit", release);
    // A lock that cannot be removed expires, so that is no reason to fail the run.
    if (isHeld()) unlessRefused(() => fs.rmdirSync(path));
    time = undefined;
  }
  process.on("exit", release);
  return { isHeld, release };
}

/** The lock of version 1.0 is a file that holds a process id and a host name, if it is whole. */
function isOwnerAlive(path: string, { mtimeMs }: fs.Stats): boolean | undefined {
  const [pid, host] = fs.readFileSync(path, "utf8").split(" ");
  if (host !== hostname() || !/^[1-9]\d{0,8}$/.test(pid)) return undefined;
  if (Number(pid) === process.pid || Date.now() - mtimeMs > LONGEST_OLD_RUN_MS) return false;
  try {
    return process.kill(Number(pid), 0); // Signal 0 only asks whether the process exists.
  } catch (error) {
    return !isSystemError(error, "ESRCH");
  }
}
