import { checkFunction, checkList } from "../../common/checks.js";
import { FilterError, KeyBatch, type KeyRule, type Keys, type Stamp } from "../../index.js";
import type { Synchronizer } from "./synchronizer.js";
import type { ErrorListener } from "../report.js";
import type { GrowingFilter } from "./settings.js";

export interface PersistentFilterOptions {
  /** Hears of failures in the background, such as a save that failed. Default: `console.error`. */
  onError?: ErrorListener | undefined;
  /**
   * The limit on each wait for IndexedDB. Default: 10,000, and 1,000 more for each 5 MB of filter.
   * `Infinity` sets none.
   */
  timeoutMs?: number | undefined;
}

/**
 * A filter kept in IndexedDB, which any number of tabs and workers may add to at once. It answers
 * from memory, for its own keys at once and for those of others shortly after they are saved.
 */
export class PersistentFilter<F extends GrowingFilter = GrowingFilter> {
  readonly name: string;
  readonly kind: F["kind"];
  readonly keyRule: KeyRule;
  readonly #synchronizer: Synchronizer;
  #closing: Promise<void> | undefined;

  /** @internal */
  constructor(name: string, synchronizer: Synchronizer) {
    this.name = name;
    this.kind = synchronizer.view.kind;
    this.keyRule = synchronizer.view.keyRule;
    this.#synchronizer = synchronizer;
  }

  // A tag also keeps Vue from wrapping this in a proxy, through which private fields fail.
  get [Symbol.toStringTag](): string {
    return "PersistentFilter";
  }

  /** Adds a copy of `key`, to be saved soon. True if it was certainly new to this tab. */
  add(key: Uint8Array): boolean {
    return this.#open.add(key);
  }

  /** An array or a `KeyBatch` goes in whole or not at all. Of another iterable, the keys before a bad one stay. */
  addMany(keys: Keys): void {
    const synchronizer = this.#open;
    if (keys instanceof KeyBatch) return synchronizer.addBatch(keys);
    if (Array.isArray(keys)) return synchronizer.addBatch(KeyBatch.from(keys));
    synchronizer.addEach(checkList("keys", keys, "a KeyBatch or an iterable of Uint8Array"));
  }

  /**
   * Calls `listener` after new keys arrive, from this tab or another. Returns a function that stops
   * the calls. It needs no `this`, so it can be passed on as it is.
   *
   * @example useSyncExternalStore(seen.subscribe, () => seen.mightContain(key));
   */
  readonly subscribe = (listener: () => void): (() => void) =>
    this.#synchronizer.subscribers.add(checkFunction("listener", listener));

  mightContain(key: Uint8Array): boolean {
    return this.#open.view.mightContain(key);
  }

  mightContainMany(keys: Keys): Uint8Array {
    return this.#open.view.mightContainMany(keys);
  }

  stats(): ReturnType<F["stats"]> {
    return this.#open.view.stats() as ReturnType<F["stats"]>;
  }

  /** A filter file of all that this tab knows, unsaved keys included. */
  serialize(stamp?: Stamp): Uint8Array {
    return this.#open.view.serialize(stamp);
  }

  /**
   * Resolves once every key added before the call is on disk, and every key that others saved
   * before it is known here. If it rejects, the keys are kept for the next save.
   *
   * @throws FilterError `storage-full`, `storage-failed`, `timeout`, `corrupt` or `deleted`.
   */
  async flush(): Promise<void> {
    await this.#open.flush();
  }

  /** Flushes, then frees the filter. If the flush fails, this rejects and the filter stays open. */
  close(): Promise<void> {
    return (this.#closing ??= this.#synchronizer.close().catch((error: unknown) => {
      this.#closing = undefined;
      throw error;
    }));
  }

  get #open(): Synchronizer {
    if (!this.#closing) return this.#synchronizer;
    throw new FilterError("disposed", `the filter ${JSON.stringify(this.name)} has been closed`);
  }
}
