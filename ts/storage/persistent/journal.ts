import { KeyBatch } from "../../index.js";
import type { Pack } from "./unsaved-keys.js";

/** The most characters that one tab writes: the site shares about five million. */
const LIMIT = 1 << 20;

export interface JournalEntry {
  packId: string;
  /** The id of the stored filter that the keys were meant for. */
  filterId: string;
  keys: KeyBatch;
}

/**
 * Where a closing page leaves its unsaved keys: localStorage, one item a pack.
 *
 * IndexedDB cannot serve. A closing page never gets the answer to a read, and Chromium drops even
 * its plain writes if they have to wait for another transaction. In a worker, or where
 * localStorage is forbidden, the journal is always empty.
 */
export class Journal {
  readonly prefix: string;
  readonly #storage = localStorageIfAny();

  constructor(name: string) {
    // Quoted, so that no name's prefix begins another's.
    this.prefix = `bloomery:${JSON.stringify(name)}:`;
  }

  /** Writes as many of the packs as fit. While the page lives, the next save has them all. */
  write(filterId: string, packs: readonly Pack[]): void {
    let written = 0;
    for (const { id, bytes, offsets } of packs) {
      if (written + bytes.length > LIMIT) return;
      const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
      const text = JSON.stringify({ filterId, base64, offsets: [...offsets] });
      if ((written += text.length) > LIMIT) return;
      try {
        this.#storage?.setItem(this.prefix + id, text);
      } catch {
        return; // It is full.
      }
    }
  }

  /** Oldest first. Throws if an entry is damaged. */
  read(): JournalEntry[] {
    return this.packIds().flatMap((packId) => {
      const text = this.#storage?.getItem(this.prefix + packId);
      if (!text) return []; // Another tab has just saved it.
      const item = JSON.parse(text) as { filterId: string; base64: string; offsets: number[] };
      const bytes = Uint8Array.from(atob(item.base64), (char) => char.charCodeAt(0));
      const keys = new KeyBatch(bytes, Uint32Array.from(item.offsets));
      return { packId, filterId: item.filterId, keys };
    });
  }

  packIds(): string[] {
    const names = Object.keys(this.#storage ?? {}).filter((name) => name.startsWith(this.prefix));
    return names.map((name) => name.slice(this.prefix.length)).sort();
  }

  erase(packIds: Iterable<string>): void {
    for (const id of packIds) this.#storage?.removeItem(this.prefix + id);
  }
}

function localStorageIfAny(): Storage | undefined {
  try {
    return typeof document === "undefined" ? undefined : localStorage;
  } catch {
    return undefined;
  }
}
