import { FilterError } from "../../index.js";
import { type VerifiedFile, verify } from "./verified-file.js";
import { Database, hasCode, read } from "../database.js";
import { parseRelease, type Release } from "./manifest.js";
import { whyOlder } from "./order.js";

/** In the store "remotes", under the manifest's address. */
type CopyRecord = Pick<VerifiedFile, "release" | "file">;

/** The copy of one published filter in IndexedDB, which all tabs share. */
export class RemoteCache {
  readonly #database = new Database();

  constructor(readonly url: string) {}

  /**
   * The stored copy, if there is one and it is newer than `held`.
   *
   * @throws FilterError `corrupt`, having deleted the record so that a good copy can replace it.
   */
  async loadIfNewer(held: Release | undefined): Promise<VerifiedFile | undefined> {
    try {
      const record = await this.#database.transact("remotes", "readonly", (store) =>
        this.#record(store),
      );
      if (!record || (held && !whyOlder(held, record.release))) return undefined;
      return verify(record.file, record.release);
    } catch (cause) {
      if (!hasCode(cause, "corrupt", "truncated", "not-a-filter", "bad-manifest")) throw cause;
      await this.delete();
      const message = `the stored copy of ${this.url} was damaged, and is dropped (${cause.message})`;
      throw new FilterError("corrupt", message, { cause });
    }
  }

  /** Stores `copy`, unless another tab has stored a newer one. */
  save({ release, file }: VerifiedFile): Promise<void> {
    return this.#database.transact("remotes", "readwrite", async (store) => {
      const stored = await this.#record(store);
      if (!stored || !whyOlder(release, stored.release)) store.put({ release, file }, this.url);
    });
  }

  delete(): Promise<void> {
    return this.#database.transact("remotes", "readwrite", (store) => {
      store.delete(this.url);
    });
  }

  close(): void {
    this.#database.close();
  }

  async #record(store: IDBObjectStore): Promise<CopyRecord | undefined> {
    const record = (await read(store.get(this.url))) as Partial<CopyRecord> | null | undefined;
    if (record === undefined) return undefined;
    if (!(record?.file instanceof Uint8Array)) {
      throw new FilterError("corrupt", "the record holds no filter file");
    }
    return { release: parseRelease("current", record.release), file: record.file };
  }
}
