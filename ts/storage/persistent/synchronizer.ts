import { KeyBatch } from "../../index.js";
import { hasCode } from "../database.js";
import { Queue } from "../queue.js";
import type { Report } from "../report.js";
import type { GrowingFilter } from "./settings.js";
import type { Merged, StoredFilter } from "./stored-filter.js";
import { Tabs } from "./tabs.js";
import { UnsavedKeys } from "./unsaved-keys.js";

const SAVE_DELAY_MS = 500;
const LONGEST_RETRY_MS = 60_000;

/**
 * Keeps one tab's view of a filter in step with the stored copy.
 *
 * The view is always the stored copy as last read, plus every key added here since. It is never
 * written: saves replay keys into the stored copy, so only that copy's growth and rotation last.
 */
export class Synchronizer {
  view!: GrowingFilter;
  readonly #stored: StoredFilter;
  readonly #report: Report;
  readonly #tabs: Tabs;
  readonly #queue = new Queue();
  #unsaved = new UnsavedKeys();
  #timer: ReturnType<typeof setTimeout> | undefined;
  #delayMs = SAVE_DELAY_MS;
  #willLeave = false;
  #stopped = false;
  #deletion: Error | undefined;

  private constructor(stored: StoredFilter, report: Report) {
    this.#stored = stored;
    this.#report = report;
    // Listens before the first load, so that no save falls between the two.
    this.#tabs = new Tabs(stored.name, {
      onChange: () => void this.#queue.run(this.#loadInBackground),
      onLeave: () => this.#leave(),
    });
  }

  static async open(stored: StoredFilter, report: Report): Promise<Synchronizer> {
    const synchronizer = new Synchronizer(stored, report);
    try {
      await synchronizer.#queue.run(synchronizer.#load);
      return synchronizer;
    } catch (error) {
      synchronizer.#stop();
      throw error;
    }
  }

  add(key: Uint8Array): boolean {
    const isNew = this.view.add(key);
    // Even if it seems present: it may match only by chance, in bits that are never stored.
    this.#keep([key]);
    return isNew;
  }

  addMany(keys: KeyBatch): void {
    this.view.addMany(keys);
    this.#keep(keys);
  }

  async flush(): Promise<void> {
    await this.#queue.run(this.#save);
    if (this.#deletion) throw this.#deletion;
  }

  /** Saves, then lets go of everything. If the save fails, nothing is let go. */
  async close(): Promise<void> {
    await this.flush().catch((error: unknown) => {
      if (!this.#deletion) throw error;
    });
    this.#stop();
    this.view.dispose();
  }

  #keep(keys: Iterable<Uint8Array>): void {
    if (this.#stopped) return;
    for (const key of keys) this.#unsaved.push(key);
    this.#saveSoon();
    // The page's own `pagehide` listener may run after this library's.
    if (!this.#tabs.leaving || this.#willLeave) return;
    this.#willLeave = true;
    queueMicrotask(() => this.#leave());
  }

  #saveSoon(): void {
    if (this.#stopped) return;
    this.#timer ??= setTimeout(() => void this.#queue.run(this.#saveInBackground), this.#delayMs);
  }

  #cancelTimer(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  readonly #loadInBackground = () => this.#load().catch(this.#report);
  readonly #saveInBackground = () => this.#save().catch(this.#report);

  readonly #load = async () => {
    const merged = await this.#merge("readonly");
    if (merged && merged.packIds.size > 0) this.#saveSoon(); // Some may be a closed tab's.
  };

  readonly #save = async () => {
    this.#cancelTimer();
    try {
      await this.#merge("readwrite");
      this.#delayMs = SAVE_DELAY_MS;
    } catch (error) {
      this.#delayMs = Math.min(2 * this.#delayMs, LONGEST_RETRY_MS);
      throw error;
    } finally {
      this.#cancelTimer();
      if (!this.#unsaved.isEmpty) this.#saveSoon();
    }
  };

  /** Renews the view from the stored copy. After a failure the old view and its keys stay. */
  async #merge(mode: IDBTransactionMode): Promise<Merged | undefined> {
    if (this.#stopped) return undefined;
    let spare: GrowingFilter | undefined;
    try {
      const merged = await this.#stored.merge(mode, () => this.#unsaved.all());
      spare = merged.filter;
      if (this.#stopped) return undefined;
      if (mode === "readwrite") {
        this.#unsaved.drop(merged.packIds);
        if (merged.added.length > 0) this.#tabs.announce();
      }
      // Keys may have come while the transaction was committing.
      for (const { id, bytes, offsets } of this.#unsaved.all()) {
        if (!merged.packIds.has(id)) spare.addMany(new KeyBatch(bytes, offsets));
      }
      [this.view, spare] = [spare, this.view];
      return merged;
    } catch (error) {
      if (this.#stopped) return undefined;
      if (hasCode(error, "deleted")) {
        this.#deletion = error;
        this.#stop();
      }
      throw error;
    } finally {
      spare?.dispose();
    }
  }

  #leave(): void {
    this.#willLeave = false;
    if (this.#unsaved.isEmpty) return;
    this.#stored.leave(this.#unsaved.all());
    // A page that is only hidden has time to save, but its timers are slowed.
    if (!this.#tabs.leaving) void this.#queue.run(this.#saveInBackground);
  }

  #stop(): void {
    this.#stopped = true;
    this.#unsaved = new UnsavedKeys();
    this.#cancelTimer();
    this.#tabs.close();
    this.#stored.close();
  }
}
