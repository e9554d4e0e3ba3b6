// The keys of the benchmark. Each list is endless and fixed: key(i) for members, key(-i - 1) for
// absent keys.
import { seeded } from "../support/random.js";

/** One to one on 32 bits. */
function scramble(i) {
  const x = Math.imul(i ^ (i >>> 16), 0x85ebca6b);
  return Math.imul(x ^ (x >>> 13), 0xc2b2ae35) >>> 0;
}

export const keyLists = (domains) => ({
  // 18 to 26 bytes, so that no branch on the length can be learnt.
  ids: (i) =>
    `u${scramble(i).toString(16).padStart(8, "0")}@${"mailhosts".slice(scramble(i) % 9)}.abc.io`,
  domains: (i) => (i >= 0 ? domains[i] : `${domains[-i - 1]}x`),
  addresses: (i) => `user${scramble(i) % 10_000}@${i >= 0 ? domains[i] : `${domains[-i - 1]}x`}`,
  urls: (i) => `https://example.com/${scramble(i)}/${"section/".repeat(25)}`.slice(0, 200),
});

/** A round trip through JSON makes strings flat, which is how engines read them fastest. */
export const texts = (key, indices) => JSON.parse(JSON.stringify(indices.map((i) => key(i))));

export const range = (from, to) => Array.from({ length: to - from }, (_, i) => from + i);

/** `count` queries, half for members of a filter of `size` keys, shuffled. */
export function queryIndices(size, count) {
  const random = seeded(1);
  return range(0, count).map((i) => (random() < 0.5 ? Math.floor(random() * size) : -i - 1));
}
