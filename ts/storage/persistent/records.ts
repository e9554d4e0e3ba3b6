// A persistent filter's layout in the store "filters". See docs/internals/stored-records.md.
import { FilterError } from "../../index.js";
import { readAll, resultOf } from "../database.js";
import { checksumOf } from "./checksum.js";
import { type Pack, randomId } from "./unsaved-keys.js";

/** A file up to this size lies in the head, and each save rewrites it. A larger one has a log. */
const MAX_INLINE_BYTES = 1 << 17;
/** Replaying a pack, and each key in it, takes about as long as loading this much of a file. */
const PACK_COST = 1 << 14;
const KEY_COST = 64;
/** A log holds keys unhashed, so it is not kept for long. */
const MAX_LOG_AGE_MS = 3_600_000;
/** A pack that comes back after this many others is added again, which only renews its keys. */
const REMEMBERED_PACKS = 256;

/**
 * The head's `file` when there is a log: the start of a filter file of version 65,535. A release
 * that knows no logs reports `unsupported-version`, and neither misses keys nor overwrites them.
 */
const HAS_LOG = [0x89, 0x42, 0x4c, 0x4d, 0x0d, 0x0a, 0x1a, 0x0a, 0xff, 0xff];

/** Under the filter's name. Every transaction reads it, so it is small. */
export interface Head {
  /** Random. Tells this filter from one made under the same name after a deletion. */
  id: string;
  file: Uint8Array;
  /**
   * The latest packs saved. A pack can come both from the journal and from its own tab, and
   * adding it twice would use up a rotating filter's window.
   */
  packIds: string[];
  log?: Log;
  /**
   * If the filter rotates by time: the time of the last save, or an earlier one that a page has
   * seen since. A filter that was saved under a clock that was ahead resumes rotating from there.
   * Without it, every load would start the count again.
   */
  time?: number;
  /**
   * A second copy of the two fields whose damage could hide a key. It is not a checksum of the head,
   * because release 1.1 changes the other fields and keeps this one as it is.
   */
  copy?: Pick<Head, "id" | "time">;
}

/** Describes the file under `[name, 0]`, and the entries from `[name, 1]` to `[name, length]`. */
interface Log {
  /** Random, and new each time the file is rewritten. */
  fileId: string;
  fileSize: number;
  length: number;
  /** Of all entries, as `costOf` counts it. */
  cost: number;
  /** When the first entry was written, in epoch ms. */
  startedAt: number;
}

/** Keys that were saved after the file was written. */
export interface LogEntry extends Pack {
  /** By the filter's own clock, if it rotates by time. */
  savedAt: number | undefined;
  checksum: string;
}

/** How much of the stored filter a tab has read. */
export interface Position {
  fileId: string;
  length: number;
}

export function positionOf({ file, log }: Head): Position {
  return log ?? { fileId: String(file.subarray(-32)), length: 0 }; // The file's own checksum.
}

/** Whether the file should be rewritten even if no key is waiting. */
export function isOverdue({ file, log }: Head): boolean {
  if (!log) return file.length > MAX_INLINE_BYTES;
  return log.length > 0 && Math.abs(Date.now() - log.startedAt) > MAX_LOG_AGE_MS;
}

/** A log may cost as much to load as its file, so the cost of rewriting is constant per save. */
export function fitsInLog({ log }: Head, packs: readonly Pack[]): boolean {
  return log !== undefined && log.cost + costOf(packs) < log.fileSize;
}

/** The records of one filter, within one transaction. A damaged one throws `corrupt`. */
export class Records {
  constructor(
    readonly store: IDBObjectStore,
    readonly name: string,
  ) {}

  async readHead(): Promise<Head | undefined> {
    const found = await readAll(this.store, this.name);
    if (found.length === 0) return undefined;
    if (!isHead(found[0])) throw new FilterError("corrupt", "a field is missing or changed");
    // A wrong time could expire keys early. Without a time, they can only last longer.
    const { time, ...head } = found[0];
    return time !== undefined && time === head.copy?.time ? { ...head, time } : head;
  }

  async readFile({ file, log }: Head): Promise<Uint8Array> {
    if (!log) return file;
    const [found] = await readAll(this.store, [this.name, 0]);
    if (found instanceof Uint8Array) return found;
    throw new FilterError("corrupt", "its file is missing");
  }

  /** The entries after the first `skipped`, oldest first. Their count checks the head's `length`. */
  async readLog({ log }: Head, skipped: number): Promise<LogEntry[]> {
    if (!log) return [];
    const entries = await readAll(this.store, this.#range(skipped + 1, Infinity));
    if (entries.length === log.length - skipped && entries.every(isIntact)) return entries;
    throw new FilterError("corrupt", "an entry of its log is missing or changed");
  }

  /** Replaces the file and empties the log. `file` has `packs`, and all that was in the log. */
  async rewrite(
    { id, packIds }: Pick<Head, "id" | "packIds">,
    file: Uint8Array,
    packs: readonly Pack[],
    time: number | undefined,
  ): Promise<Head> {
    const head: Head = { id, file, packIds: remember(packIds, packs) };
    await this.deleteLog();
    if (file.length > MAX_INLINE_BYTES) {
      head.file = Uint8Array.from(HAS_LOG);
      head.log = { fileId: randomId(), fileSize: file.length, length: 0, cost: 0, startedAt: 0 };
      await resultOf(this.store.put(file, [this.name, 0]));
    }
    return this.writeHead(head, time);
  }

  async append(old: Head, packs: readonly Pack[], savedAt: number | undefined): Promise<Head> {
    const log = { ...(old.log as Log) };
    if (log.length === 0) log.startedAt = Date.now();
    log.cost += costOf(packs);
    for (const pack of packs) {
      const entry: LogEntry = { ...pack, savedAt, checksum: checksumOf(pack, savedAt) };
      await resultOf(this.store.put(entry, [this.name, ++log.length]));
    }
    return this.writeHead({ ...old, packIds: remember(old.packIds, packs), log }, savedAt);
  }

  async writeHead(fields: Head, time: number | undefined): Promise<Head> {
    const copy = time === undefined ? { id: fields.id } : { id: fields.id, time };
    const head = { ...fields, ...copy, copy };
    await resultOf(this.store.put(head, this.name));
    return head;
  }

  async delete(): Promise<void> {
    await this.deleteLog();
    await resultOf(this.store.delete(this.name));
  }

  /** Deletes the log's entries, and the file that they follow. */
  async deleteLog(): Promise<void> {
    await resultOf(this.store.delete(this.#range(0, Infinity)));
  }

  #range(first: number, last: number): IDBKeyRange {
    return IDBKeyRange.bound([this.name, first], [this.name, last]);
  }
}

/** The logs that no head refers to. Release 1.0 leaves one when it deletes a large filter. */
export async function findOrphanedLogs(store: IDBObjectStore): Promise<Records[]> {
  // Arrays sort after all other keys.
  const keys = (await resultOf(store.getAllKeys(IDBKeyRange.lowerBound([])))) as [string, number][];
  const orphans = [];
  for (const name of new Set(keys.map(([name]) => name))) {
    const records = new Records(store, name);
    const [head] = await readAll(store, name);
    // A damaged head keeps its log, as does one that a later release has marked.
    if (head === undefined || (isHead(head) && !head.log && head.file.length > HAS_LOG.length)) {
      orphans.push(records);
    }
  }
  return orphans;
}

function isHead(value: unknown): value is Head {
  const { id, file, packIds, log, copy = { id } } = (value ?? {}) as Partial<Head>;
  if (typeof id !== "string" || id !== copy?.id) return false;
  if (!(file instanceof Uint8Array && Array.isArray(packIds))) return false;
  if (log === undefined) return file.length !== HAS_LOG.length || String(file) !== String(HAS_LOG);
  return (
    typeof log?.fileId === "string" &&
    [log.fileSize, log.length, log.cost, log.startedAt].every(Number.isSafeInteger)
  );
}

function remember(packIds: string[], packs: readonly Pack[]): string[] {
  return [...packIds, ...packs.map(({ id }) => id)].slice(-REMEMBERED_PACKS);
}

function costOf(packs: readonly Pack[]): number {
  const cost = ({ bytes, offsets }: Pack) => PACK_COST + bytes.length + KEY_COST * offsets.length;
  return packs.reduce((sum, pack) => sum + cost(pack), 0);
}

function isIntact(value: unknown): value is LogEntry {
  const { bytes, offsets, savedAt, checksum } = (value ?? {}) as Partial<LogEntry>;
  if (!(bytes instanceof Uint8Array && offsets instanceof Uint32Array)) return false;
  return checksum === checksumOf({ bytes, offsets }, savedAt);
}
