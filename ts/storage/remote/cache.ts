import { FilterError } from "../../common/errors.js";
import type { ReadonlyFilter } from "../../readonly-filter.js";
import type { Engine } from "./engine.js";
import { type VerifiedFile, verify } from "./verified-file.js";
import { Database, hasCode, readAll, resultOf } from "../database.js";
import type { Limits } from "../../network/deadline.js";
import { parseRelease, type Release } from "../../formats/published-manifest.js";
import { whyOlder } from "../../formats/order.js";

/** In the store "remotes", under the manifest's address. */
interface CopyRecord extends Pick<VerifiedFile<unknown>, "release" | "file"> {
  /**
   * A second copy of the one field of `release` that the file cannot confirm. Too high a value would
   * refuse every update. Releases before 1.2 leave it out.
   */
  publishedAt?: number;
}

/** The copy of one published filter in IndexedDB, which all tabs share. */
export class RemoteCache {
  readonly #database = new Database("remotes");

  constructor(readonly url: string) {}

  /**
   * The stored copy, if there is one and it is newer than `held`.
   *
   * @throws FilterError `corrupt`, having deleted the record so that a good copy can replace it.
   */
  async loadIfNewer<F extends ReadonlyFilter>(
    engine: Engine<F>,
    held: Release | undefined,
    limits: Limits,
  ): Promise<VerifiedFile<F> | undefined> {
    try {
      const record = await this.#database.transact("readonly", limits, (store) =>
        this.#record(store),
      );
      if (!record || (held && !whyOlder(held, record.release))) return undefined;
      return verify(engine, record.file, record.release);
    } catch (cause) {
      if (!hasCode(cause, "corrupt", "truncated", "not-a-filter", "bad-manifest")) throw cause;
      await this.delete(limits);
      const message = `the stored copy of ${this.url} was damaged, and is dropped (${cause.message})`;
      throw new FilterError("corrupt", message, { cause });
    }
  }

  /** Stores a copy, unless another tab has stored a newer one. */
  save({ release, file }: CopyRecord, limits: Limits): Promise<void> {
    return this.#database.transact("readwrite", limits, async (store) => {
      const stored = await this.#record(store);
      if (stored && whyOlder(release, stored.release)) return;
      await resultOf(store.put({ release, file, publishedAt: release.publishedAt }, this.url));
    });
  }

  delete(limits: Limits): Promise<void> {
    return this.#database.transact("readwrite", limits, (store) =>
      resultOf(store.delete(this.url)),
    );
  }

  close(): void {
    this.#database.close();
  }

  async #record(store: IDBObjectStore): Promise<CopyRecord | undefined> {
    const found = await readAll(store, this.url);
    if (found.length === 0) return undefined;
    const { file, release, publishedAt } = (found[0] ?? {}) as Partial<CopyRecord>;
    const isChanged = publishedAt !== undefined && publishedAt !== release?.publishedAt;
    if (!(file instanceof Uint8Array) || isChanged) {
      throw new FilterError("corrupt", "a field is missing or changed");
    }
    return { release: parseRelease("current", release), file };
  }
}
