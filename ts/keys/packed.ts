// Keys end to end, the form in which the core takes them.
import { keyLength } from "../common/checks.js";

/** Offsets are 32 bits wide. */
const MAX_BATCH_BYTES = 0xffff_ffff;

/** Its arrays never reach the user, so the offsets stay as they were checked. */
export class Packed {
  count = 0;
  /** No key is longer than this. */
  longest = 0;

  constructor(
    public bytes = new Uint8Array(64),
    public offsets = new Uint32Array(16),
  ) {}

  get size(): number {
    return this.offsets[this.count];
  }

  /** Makes room for `keys` more keys of `bytes` more bytes together. */
  reserve(keys: number, bytes: number): void {
    const size = this.size + bytes;
    if (size > this.bytes.length) {
      if (size > MAX_BATCH_BYTES) {
        throw new RangeError(`a batch must be under 2^32 bytes, got ${size} or more`);
      }
      const larger = new Uint8Array(Math.min(Math.max(size, 2 * this.size), MAX_BATCH_BYTES));
      larger.set(this.bytes);
      this.bytes = larger;
    }
    if (this.count + keys >= this.offsets.length) {
      const larger = new Uint32Array(Math.max(this.count + keys + 1, 2 * this.count));
      larger.set(this.offsets);
      this.offsets = larger;
    }
  }

  /** Ends a key whose `size` bytes are in place. */
  close(size: number): void {
    if (size > this.longest) this.longest = size;
    this.offsets[this.count + 1] = this.size + size;
    this.count++;
  }

  /** Ends several keys that are in place. Each end is counted from the start of the first. */
  closeAll(ends: number[]): void {
    const { offsets, size, count } = this;
    for (let i = 0; i < ends.length; i++) offsets[count + i + 1] = size + ends[i];
    this.count += ends.length;
    this.longest = Math.max(this.longest, this.size - size);
  }

  append(key: Uint8Array): void {
    const size = keyLength("each key", key);
    this.reserve(1, size);
    this.bytes.set(key, this.size);
    this.close(size);
  }
}

export const batches = /* @__PURE__ */ new WeakMap<object, Packed>();
