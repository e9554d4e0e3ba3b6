import { BloomFilter, CountingBloomFilter, FilterError, utf8 } from "bloomery";
import { range } from "../../sample.js";
import { bitAt } from "../../widgets/bits.js";

export const SHAPE = { bitCount: 16, hashCount: 3 };
/** Each of these shares a position with one other. */
export const MEMBERS = ["apple", "cherry", "fig", "grape"];
/** Never added, but a false positive of the four members. */
export const STRANGER = "celery";

export type Storage = "bits" | "counters";

export interface State {
  /** The bit, or the counter, at each position. */
  cells: number[];
  filter: BloomFilter | CountingBloomFilter;
  /** Whether the package refused the last removal. */
  refused: boolean;
}

/** The broken toy: the package has no way to clear a bit, so this edits a copy of its array. */
function clearBits(removals: string[]): State {
  const full = new BloomFilter(SHAPE);
  full.addMany(MEMBERS.map((key) => utf8(key)));
  const bits = full.bits();
  for (const position of removals.flatMap((key) => full.positions(utf8(key)))) {
    bits[position >> 3] &= ~(1 << (position & 7));
  }
  const cells = range(SHAPE.bitCount).map((position) => bitAt(bits, position));
  return { cells, filter: BloomFilter.fromBits(SHAPE, bits), refused: false };
}

function countDown(removals: string[]): State {
  const filter = new CountingBloomFilter(SHAPE);
  filter.addMany(MEMBERS.map((key) => utf8(key)));
  let refused = false;
  for (const key of removals) {
    try {
      filter.removeKnownMember(utf8(key));
      refused = false;
    } catch (error) {
      if (!(error instanceof FilterError && error.code === "not-a-member")) throw error;
      refused = true;
    }
  }
  const counters = filter.counters();
  const cells = range(SHAPE.bitCount).map((p) => (counters[p >> 1] >> (4 * (p & 1))) & 15);
  return { cells, filter, refused };
}

/** The filter of the members, after `removals` in that order. */
export const afterRemoving = (storage: Storage, removals: string[]) =>
  (storage === "bits" ? clearBits : countDown)(removals);

/** The members that got a false "no" at any point of the run, even if they were removed later. */
export function everLost(storage: Storage, removals: string[]): string[] {
  const lost = removals.flatMap((_, i) => {
    const removed = removals.slice(0, i + 1);
    const { filter } = afterRemoving(storage, removed);
    return MEMBERS.filter((key) => !removed.includes(key) && !filter.mightContain(utf8(key)));
  });
  return [...new Set(lost)];
}
