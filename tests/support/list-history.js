// A month in the life of a blocklist: a real list of domains, with seeded changes.
import { createRequire } from "node:module";
import { getDomain } from "tldts";
import { seeded } from "./random.js";

export const DAYS = 30;
/** On this day a third of the list goes. */
export const PURGE_DAY = 18;

/**
 * For each day from 0 to 30, `{ names, added, removed }`. The list begins with `size` of the domains
 * of `disposable-email-domains`. An ordinary day adds from 0.03% to 2% as many of the others, and
 * removes from 0.03% to 0.5%. The list grows by about a seventh before the purge.
 */
export function listHistory(size) {
  const random = seeded(23);
  const all = createRequire(import.meta.url)("disposable-email-domains");
  // Without public suffixes, which a list of domains must not have.
  const unused = [
    ...new Set(
      all.filter(
        (name) => /^[a-z\d.-]+$/.test(name) && getDomain(name, { allowPrivateDomains: true }),
      ),
    ),
  ]
    .map((name) => ({ name, order: random() }))
    .sort((a, b) => a.order - b.order)
    .map(({ name }) => name);
  const share = (max) => 0.0003 + random() * (max - 0.0003);

  let names = unused.splice(0, size);
  const days = [{ names, added: names, removed: [] }];
  for (let day = 1; day <= DAYS; day++) {
    const chance = day === PURGE_DAY ? 1 / 3 : share(0.005);
    const removed = new Set(names.filter(() => random() < chance));
    const added = unused.splice(0, Math.round(names.length * share(0.02)));
    names = [...names.filter((name) => !removed.has(name)), ...added];
    days.push({ names, added, removed: [...removed] });
    // A name that was removed may come back.
    for (const name of removed) unused.push(name);
  }
  return days;
}
