import { FilterError, utf8 } from "../../index.js";
import type { Report } from "../report.js";
import { digestOf } from "./checksum.js";
import { keysOf, type Pack } from "./unsaved-keys.js";

/** The most characters that one tab writes: the site shares about five million. */
const LIMIT = 1 << 20;

export interface JournalEntry extends Pack {
  /** The id of the stored filter that the keys were meant for. */
  filterId: string;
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
      const fields = { filterId, base64, offsets: [...offsets] };
      const text = JSON.stringify({ ...fields, checksum: checksumOfItem(id, fields) });
      if ((written += text.length) > LIMIT) return;
      try {
        this.#storage?.setItem(this.prefix + id, text);
      } catch {
        return; // It is full.
      }
    }
  }

  /** Oldest first. A damaged entry is reported and erased: no flush had promised its keys. */
  read(report: Report): JournalEntry[] {
    return this.packIds().flatMap((id) => {
      const text = this.#storage?.getItem(this.prefix + id);
      if (typeof text !== "string") return []; // Another tab has just saved it.
      try {
        return parseEntry(id, text);
      } catch (cause) {
        this.erase([id]);
        const message = `the localStorage item ${this.prefix + id} was damaged, and is dropped. It held keys that a closing page had not flushed. No flushed key is lost`;
        report(new FilterError("corrupt", message, { cause }));
        return [];
      }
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

const checksumOfItem = (id: string, fields: object) => digestOf(utf8(id + JSON.stringify(fields)));

function parseEntry(id: string, text: string): JournalEntry {
  const { filterId, base64, offsets, checksum } = JSON.parse(text) as Record<string, unknown>;
  if (typeof filterId !== "string" || typeof base64 !== "string" || !Array.isArray(offsets)) {
    throw new TypeError("a field is missing");
  }
  // Releases before 1.2 wrote no checksum.
  if (checksum !== undefined && checksum !== checksumOfItem(id, { filterId, base64, offsets })) {
    throw new RangeError("the checksum differs");
  }
  const bytes = Uint8Array.from(atob(base64), (char) => char.charCodeAt(0));
  const pack = { id, bytes, offsets: Uint32Array.from(offsets as number[]) };
  if (offsets[0] !== 0 || offsets.at(-1) !== bytes.length) throw new RangeError("keys are missing");
  keysOf(pack); // Checks the other offsets.
  return { ...pack, filterId };
}

function localStorageIfAny(): Storage | undefined {
  try {
    return typeof document === "undefined" ? undefined : localStorage;
  } catch {
    return undefined;
  }
}
