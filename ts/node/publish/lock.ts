// One publisher at a time in a folder: a second one would remove the first one's new files.
import * as fs from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { FilterError } from "../../index.js";
import { isSystemError } from "../failures.js";

const LOCK_NAME = ".bloomery.lock";
const RENEW_EVERY_MS = 1000;
/** A lock that has not been renewed for this long belongs to a run that died. */
const STALE_MS = 10_000;
const POLL_MS = 100;
/** Version 1.0 does not renew its lock, and a dead run's process id is used again sooner or later. */
const LONGEST_OLD_RUN_MS = 3_600_000;

export interface Lock {
  /** Lets the lock be renewed. Call it between long steps. Throws if another run has taken it. */
  confirm(): Promise<void>;
  release(): Promise<void>;
}

export function locked(): FilterError {
  return new FilterError(
    "locked",
    "another publish is at work there. Try again when it has finished.",
  );
}

/** Takes the lock, waiting for a dead run's lock to expire. Refuses as soon as its owner renews it. */
export async function lockFolder(folder: string): Promise<Lock> {
  // Imported late, because it installs signal handlers, which a script that only builds can do without.
  const { default: lockfile } = await import("proper-lockfile");
  const path = join(folder, LOCK_NAME);
  let isLost = false;
  const options = {
    lockfilePath: path,
    stale: STALE_MS,
    update: RENEW_EVERY_MS,
    onCompromised: () => (isLost = true),
  };

  const deadline = performance.now() + STALE_MS + RENEW_EVERY_MS;
  const first = fs.statSync(path, { throwIfNoEntry: false });
  const isOldRunAlive = first?.isFile() ? isOwnerAlive(path, first) : undefined;
  if (isOldRunAlive) throw locked();
  for (let found = first; ; found = fs.statSync(path, { throwIfNoEntry: false })) {
    if (found && found.mtimeMs !== first?.mtimeMs) throw locked();
    // The library expires neither a lock file of version 1.0 nor a lock dated in the future.
    const isDeadFile =
      found?.isFile() && (isOldRunAlive === false || Date.now() - found.mtimeMs > STALE_MS);
    if (isDeadFile || (found && performance.now() > deadline)) {
      fs.rmSync(path, { recursive: true, force: true });
    }
    try {
      const release = await lockfile.lock(folder, options);
      return {
        async confirm() {
          await sleep(1);
          if (isLost) throw locked();
        },
        // A lock that cannot be removed expires, so that is no reason to fail the run.
        release: () => release().catch(() => {}),
      };
    } catch (error) {
      if (!["ELOCKED", "ENOTDIR"].includes((error as { code: string }).code)) throw error;
    }
    await sleep(POLL_MS);
  }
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
