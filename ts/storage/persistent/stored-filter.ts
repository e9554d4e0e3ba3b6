import { deserialize, FilterError, KeyBatch } from "../../index.js";
import { Database, hasCode, read } from "../database.js";
import { Journal, type JournalEntry } from "./journal.js";
import { difference, type GrowingFilter, type Settings, settingsOf } from "./settings.js";
import { type Pack, randomId } from "./unsaved-keys.js";

/** A pack that comes back after this many others is added again, which only renews its keys. */
const REMEMBERED_PACKS = 256;

/** In the store "filters", under the filter's name. */
interface FilterRecord {
  /** Random. Tells this filter from one made under the same name after a deletion. */
  id: string;
  file: Uint8Array;
  /**
   * The latest packs in `file`. A pack can come both from the journal and from its own tab, and
   * adding it twice would use up a rotating filter's window.
   */
  packIds: string[];
}

export interface Merged {
  /** The stored filter, with the journal and the caller's packs added. The caller disposes of it. */
  filter: GrowingFilter;
  /** The packs that need no adding to `filter`, of those in the journal and the caller's. */
  packIds: Set<string>;
  /** Those of them that the stored filter lacked. */
  added: string[];
}

/** One named filter in IndexedDB. Each asynchronous method is one transaction. */
export class StoredFilter {
  readonly #database = new Database();
  readonly #journal: Journal;
  readonly #settings: Settings;
  readonly #now: (() => number) | undefined;
  #id = "";

  constructor(
    readonly name: string,
    model: GrowingFilter,
  ) {
    this.#journal = new Journal(name);
    this.#settings = settingsOf(model);
    this.#now = model.kind === "rotating" ? model.now : undefined;
  }

  static async delete(name: string): Promise<void> {
    const database = new Database();
    const journal = new Journal(name);
    try {
      await database.transact("filters", "readwrite", (store) => void store.delete(name));
      journal.erase(journal.packIds());
    } finally {
      database.close();
    }
  }

  /** Stores `model` unless the name is taken, and binds this object to whatever is then stored. */
  async attach(model: GrowingFilter): Promise<void> {
    this.#id = await this.#database.transact("filters", "readwrite", async (store) => {
      const found = await this.#record(store);
      if (found) return found.id;
      const record: FilterRecord = { id: randomId(), file: model.serialize(), packIds: [] };
      store.put(record, this.name);
      return record.id;
    });
  }

  /**
   * Loads the filter and replays the journal and `packs` into it; as "readwrite", writes it back.
   * IndexedDB runs writers one at a time across tabs, so none overwrites another's keys.
   */
  async merge(mode: IDBTransactionMode, packs: () => readonly Pack[]): Promise<Merged> {
    let filter: GrowingFilter | undefined;
    try {
      const merged = await this.#database.transact("filters", mode, async (store) => {
        const record = await this.#ownRecord(store);
        filter = this.#deserialize(record.file);
        const { packIds, added } = this.#replay(filter, record, packs());
        if (mode === "readwrite" && added.length > 0) {
          const latest = [...record.packIds, ...added].slice(-REMEMBERED_PACKS);
          store.put({ id: this.#id, file: filter.serialize(), packIds: latest }, this.name);
        }
        return { filter, packIds, added };
      });
      if (mode === "readwrite") this.#journal.erase(merged.packIds);
      return merged;
    } catch (error) {
      filter?.dispose();
      throw error;
    }
  }

  /** Leaves `packs` for the next merge in any page. It is done when this returns. */
  leave(packs: readonly Pack[]): void {
    this.#journal.write(this.#id, packs);
  }

  close(): void {
    this.#database.close();
  }

  async #record(store: IDBObjectStore): Promise<FilterRecord | undefined> {
    // A cursor, since `get` cannot tell a missing record from one damaged to `undefined`.
    const cursor = await read(store.openCursor(this.name));
    if (!cursor) return undefined;
    const { id, file, packIds } = (cursor.value ?? {}) as Partial<FilterRecord>;
    if (typeof id === "string" && file instanceof Uint8Array && Array.isArray(packIds)) {
      return { id, file, packIds };
    }
    throw this.#damaged(new Error("the record lacks a field"));
  }

  async #ownRecord(store: IDBObjectStore): Promise<FilterRecord> {
    const record = await this.#record(store);
    if (record?.id === this.#id) return record;
    throw new FilterError(
      "deleted",
      `${this.#title} was deleted while open here, so keys are no longer saved. Open it again to start afresh`,
    );
  }

  #deserialize(file: Uint8Array): GrowingFilter {
    try {
      const filter = deserialize(file, { now: this.#now });
      const found = difference(filter, this.#settings);
      if (!found) return filter as GrowingFilter;
      filter.dispose();
      throw new FilterError(
        "incompatible",
        `${this.#title} has ${found}. Open it with its own settings, use another name, or call deleteFilter`,
      );
    } catch (error) {
      throw hasCode(error, "not-a-filter", "truncated", "corrupt") ? this.#damaged(error) : error;
    }
  }

  #replay(filter: GrowingFilter, record: FilterRecord, packs: readonly Pack[]) {
    const packIds = new Set<string>();
    const added: string[] = [];
    const add = (id: string, keys: KeyBatch) => {
      if (!packIds.has(id) && !record.packIds.includes(id)) {
        filter.addMany(keys);
        added.push(id);
      }
      packIds.add(id);
    };
    for (const { packId, filterId, keys } of this.#readJournal()) {
      // Another id is that of a deleted filter, whose keys must not come back.
      if (filterId === this.#id) add(packId, keys);
      else packIds.add(packId);
    }
    for (const { id, bytes, offsets } of packs) add(id, new KeyBatch(bytes, offsets));
    return { packIds, added };
  }

  #readJournal(): JournalEntry[] {
    try {
      return this.#journal.read();
    } catch (cause) {
      throw this.#damaged(cause as Error);
    }
  }

  #damaged(cause: Error): FilterError {
    const message = `${this.#title} is damaged (${cause.message}). Call deleteFilter to start afresh`;
    return new FilterError("corrupt", message, { cause });
  }

  get #title(): string {
    return `the stored filter ${JSON.stringify(this.name)}`;
  }
}
