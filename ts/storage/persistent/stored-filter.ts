import { deserialize, FilterError } from "../../index.js";
import { Database, defaultTimeoutMs, hasCode } from "../database.js";
import type { Limits } from "../../network/deadline.js";
import type { Report } from "../report.js";
import { Clock } from "./clock.js";
import { Journal } from "./journal.js";
import {
  findOrphanedLogs,
  fitsInLog,
  type Head,
  isOverdue,
  type LogEntry,
  type Position,
  positionOf,
  Records,
} from "./records.js";
import { difference, type GrowingFilter, type Settings, settingsOf } from "./settings.js";
import { keysOf, type Pack, randomId } from "./unsaved-keys.js";

/** "save" also stores the waiting packs. "compact" also rewrites the file, if it has a log. */
export type SyncMode = "load" | "save" | "compact";

export interface Synced {
  /** If the caller's view cannot be brought up to date: a new one, which has `packs`. */
  filter: GrowingFilter | undefined;
  /** In order: the log's entries that the caller has not read, the journal's, and its own. */
  packs: Pack[];
  position: Position;
  /** Whether others have saved since the caller's position. */
  hasNews: boolean;
  /** The packs that are now in IndexedDB, or that belong to a deleted filter. */
  settled: Set<string>;
  wrote: boolean;
  /** Whether the records need a save soon, even with no key waiting. */
  needsSave: boolean;
}

/** One named filter in IndexedDB, with its journal. */
export class StoredFilter {
  readonly #database = new Database("filters");
  readonly #journal: Journal;
  readonly #settings: Settings;
  readonly #report: Report;
  readonly #timeoutMs: number | undefined;
  readonly #clock: Clock | undefined;
  #byteSize: number;
  #id = "";

  constructor(
    readonly name: string,
    model: GrowingFilter,
    report: Report,
    timeoutMs: number | undefined,
  ) {
    this.#journal = new Journal(name);
    this.#settings = settingsOf(model);
    this.#report = report;
    this.#timeoutMs = timeoutMs;
    this.#byteSize = model.byteSize;
    this.#clock = Clock.of(model);
  }

  static async delete(name: string, timeoutMs = defaultTimeoutMs()): Promise<void> {
    const database = new Database("filters");
    const journal = new Journal(name);
    try {
      await database.transact("readwrite", { timeoutMs }, (store) =>
        new Records(store, name).delete(),
      );
      journal.erase(journal.packIds());
      await deleteOrphanedLogs(database, { timeoutMs });
    } finally {
      database.close();
    }
  }

  get limits(): Limits {
    return { timeoutMs: this.#timeoutMs ?? defaultTimeoutMs(this.#byteSize) };
  }

  get hasJournal(): boolean {
    return this.#journal.packIds().length > 0;
  }

  /** Stores `model` unless the name is taken, and binds this object to whatever is then stored. */
  async attach(model: GrowingFilter): Promise<void> {
    const create = async (records: Records) =>
      (await records.readHead()) ??
      records.rewrite({ id: randomId(), packIds: [] }, model.serialize(), [], this.#clock?.now());
    const { id, file, log } =
      (await this.#transact("readonly", (records) => records.readHead())) ??
      (await this.#transact("readwrite", create));
    this.#id = id;
    this.#byteSize = log?.fileSize ?? file.length;
    await deleteOrphanedLogs(this.#database, this.limits);
  }

  /**
   * In one transaction, reads what is new since `known` and, unless `mode` is "load", stores the
   * journal and `unsaved`. IndexedDB runs writers one at a time across tabs, so none overwrites
   * another's keys.
   */
  async sync(
    mode: SyncMode,
    known: Position | undefined,
    unsaved: () => readonly Pack[],
  ): Promise<Synced> {
    let filter: GrowingFilter | undefined;
    const body = async (records: Records): Promise<Synced> => {
      let head = await this.#ownHead(records);
      const { fileId, length } = positionOf(head);
      const { waiting, settled } = this.#sort(head, unsaved());
      const rewrites =
        mode !== "load" &&
        (isOverdue(head) ||
          (mode === "compact" && length > 0) ||
          (waiting.length > 0 && !fitsInLog(head, waiting)));
      const isSameFile = fileId === known?.fileId;
      const entries = await records.readLog(head, isSameFile ? known.length : 0);

      filter?.dispose(); // That of an attempt that was interrupted.
      filter = undefined;
      if (rewrites || !isSameFile || this.#clock?.isViewStale(entries[0]?.savedAt)) {
        const log = entries.length === length ? entries : await records.readLog(head, 0);
        filter = this.#deserialize(await records.readFile(head));
        this.#replay(filter, head, log);
        for (const pack of waiting) filter.addMany(keysOf(pack));
      }

      const appends = mode !== "load" && waiting.length > 0;
      const time = this.#clock?.now();
      if (filter && rewrites) head = await records.rewrite(head, filter.serialize(), waiting, time);
      else if (appends) head = await records.append(head, waiting, time);
      else if (mode !== "load" && this.#needsTime(head)) head = await records.writeHead(head, time);
      if (appends) for (const { id } of waiting) settled.add(id);
      return {
        filter,
        packs: [...entries, ...waiting],
        position: positionOf(head),
        hasNews: !isSameFile || entries.length > 0,
        settled,
        wrote: rewrites || appends,
        needsSave: isOverdue(head) || this.#needsTime(head),
      };
    };
    try {
      const synced = await this.#transact(mode === "load" ? "readonly" : "readwrite", body);
      if (mode !== "load") {
        this.#journal.erase(this.#journal.packIds().filter((id) => synced.settled.has(id)));
      }
      this.#byteSize = synced.filter?.byteSize ?? this.#byteSize;
      return synced;
    } catch (error) {
      filter?.dispose();
      throw error;
    }
  }

  /** Leaves `packs` for the next sync in any page. It is done when this returns. */
  leave(packs: readonly Pack[]): void {
    this.#journal.write(this.#id, packs);
  }

  close(): void {
    this.#database.close();
  }

  async #transact<T>(mode: "readonly" | "readwrite", body: (records: Records) => Promise<T>) {
    try {
      return await this.#database.transact(mode, this.limits, (store) =>
        body(new Records(store, this.name)),
      );
    } catch (cause) {
      if (!hasCode(cause, "not-a-filter", "truncated", "corrupt")) throw cause;
      const message = `${this.#title} is damaged (${cause.message}). Call deleteFilter to start afresh`;
      throw new FilterError("corrupt", message, { cause });
    }
  }

  async #ownHead(records: Records): Promise<Head> {
    const head = await records.readHead();
    if (head?.id === this.#id) return head;
    throw new FilterError(
      "deleted",
      `${this.#title} was deleted while open here, so keys are no longer saved. Open it again to start afresh`,
    );
  }

  /** Separates the packs that the stored filter lacks, each once, from those that need no saving. */
  #sort(head: Head, unsaved: readonly Pack[]) {
    const settled = new Set(head.packIds);
    const waiting = new Map<string, Pack>();
    for (const { filterId, ...pack } of this.#journal.read(this.#report)) {
      // Another id is that of a deleted filter, whose keys must not come back.
      if (filterId === this.#id) waiting.set(pack.id, pack);
      else settled.add(pack.id);
    }
    for (const pack of unsaved) waiting.set(pack.id, pack);
    return { waiting: [...waiting.values()].filter(({ id }) => !settled.has(id)), settled };
  }

  /** Whether the head lacks a time, or has one that the clock has stepped back from. */
  #needsTime({ time = Infinity }: Head): boolean {
    return this.#clock?.isBehind(time) ?? false;
  }

  #deserialize(file: Uint8Array): GrowingFilter {
    const filter = deserialize(file, { now: this.#clock?.now });
    const found = difference(filter, this.#settings);
    if (!found) return filter as GrowingFilter;
    filter.dispose();
    throw new FilterError(
      "incompatible",
      `${this.#title} has ${found}. Open it with its own settings, use another name, or call deleteFilter`,
    );
  }

  /** Adds each entry at the time when it was saved, so that a reload renews no key. */
  #replay(filter: GrowingFilter, head: Head, log: LogEntry[]): void {
    const clock = this.#clock;
    if (!clock) return log.forEach((entry) => filter.addMany(keysOf(entry)));
    clock.startNewView();
    for (const entry of log) clock.at(entry.savedAt, () => filter.addMany(keysOf(entry)));
    // Any query tells the filter the time.
    const time = this.#needsTime(head) ? undefined : head.time;
    clock.at(time, () => filter.mightContain(new Uint8Array(0)));
  }

  get #title(): string {
    return `the stored filter ${JSON.stringify(this.name)}`;
  }
}

/** A log holds keys unhashed, so none may outlive its filter, whatever that filter's name. */
async function deleteOrphanedLogs(database: Database, limits: Limits): Promise<void> {
  try {
    // There is seldom one, and a reader does not hold up other tabs' readers.
    if ((await database.transact("readonly", limits, findOrphanedLogs)).length === 0) return;
    await database.transact("readwrite", limits, async (store) => {
      for (const records of await findOrphanedLogs(store)) await records.deleteLog();
    });
  } catch {
    // Another filter's records must not fail this call. The next opening or deletion tries again.
  }
}
