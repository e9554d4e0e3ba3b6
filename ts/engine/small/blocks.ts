// Which parts of a small module's memory are in use. The module has no allocator of its own.

const CACHE_LINE_BYTES = 64;

/** Blocks form a ring, in the order of their addresses. */
export interface Block {
  address: number;
  end: number;
  previous: Block;
  next: Block;
}

const gapAfter = (block: Block): number => (block.end | (CACHE_LINE_BYTES - 1)) + 1;

/**
 * A next-fit allocator (Knuth, The Art of Computer Programming, section 2.5). A search begins where
 * the last one ended, so taking many blocks is linear in their number.
 */
export class Blocks {
  readonly #first: Block;
  #recent: Block;

  /** Everything below `end` is in use for ever. */
  constructor(end: number) {
    const first = { address: 0, end } as Block;
    this.#first = this.#recent = first.next = first.previous = first;
  }

  /**
   * Takes `size` bytes from the start of a cache line. If no gap below `limit` has room, it calls
   * `grow` with the end of memory that it needs.
   */
  take(size: number, limit: number, grow: (end: number) => void): Block {
    let previous = this.#recent;
    while (gapAfter(previous) + size > (previous.next.address || limit)) {
      previous = previous.next;
      if (previous !== this.#recent) continue;
      previous = this.#first.previous;
      grow(gapAfter(previous) + size);
      break;
    }
    const address = gapAfter(previous);
    const block = { address, end: address + size, previous, next: previous.next };
    return (this.#recent = previous.next = block.next.previous = block);
  }

  free({ previous, next }: Block): void {
    previous.next = next;
    next.previous = this.#recent = previous;
  }
}
