import { KeyBatch } from "../../index.js";

/** Keys are sealed into packs of about this size, so a long backlog needs no large allocation. */
const PACK_BYTES = 1 << 15;

/** Keys end to end, as `new KeyBatch` takes them. A pack never changes. */
export interface Pack {
  /** Unique among all tabs. Ids sort by age. */
  id: string;
  bytes: Uint8Array;
  offsets: Uint32Array;
}

export function keysOf({ bytes, offsets }: Pack): KeyBatch {
  return new KeyBatch(bytes, offsets);
}

/** Copies of the keys that are not yet in IndexedDB, oldest first. */
export class UnsavedKeys {
  #packs: Pack[] = [];
  #sealed = 0;
  #bytes = new Uint8Array(0);
  #offsets = [0];

  get isEmpty(): boolean {
    return this.#offsets.length === 1 && this.#packs.length === 0;
  }

  push(key: Uint8Array): void {
    const start = this.#offsets[this.#offsets.length - 1];
    const end = start + key.length;
    if (end > this.#bytes.length) {
      const grown = new Uint8Array(2 * end);
      grown.set(this.#bytes);
      this.#bytes = grown;
    }
    this.#bytes.set(key, start);
    this.#offsets.push(end);
    if (end + Uint32Array.BYTES_PER_ELEMENT * this.#offsets.length >= PACK_BYTES) this.#seal();
  }

  all(): readonly Pack[] {
    this.#seal();
    return this.#packs;
  }

  drop(ids: ReadonlySet<string>): void {
    this.#packs = this.#packs.filter(({ id }) => !ids.has(id));
  }

  #seal(): void {
    const count = this.#offsets.length - 1;
    if (count === 0) return;
    this.#packs.push({
      id: `${Date.now()}-${String(this.#sealed++).padStart(9, "0")}-${randomId()}`,
      bytes: this.#bytes.slice(0, this.#offsets[count]),
      offsets: Uint32Array.from(this.#offsets),
    });
    this.#bytes = new Uint8Array(0);
    this.#offsets = [0];
  }
}

/** Not `randomUUID`, which pages served over plain HTTP lack. */
export function randomId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}
