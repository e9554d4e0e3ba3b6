// Which of two published files is older. `bloomery publish` and the browser use the same rule.
import type { Stamp } from "../../index.js";

/** What puts releases in order: the file's own stamp, and when it was published. */
export interface Age extends Stamp {
  /** Epoch ms. Always above that of the manifest it replaces, even if the clock stepped back. */
  publishedAt: number;
}

/**
 * Says why `candidate` is older than `held`, or gives undefined if it is not. The first of
 * `generation`, `asOf` and `publishedAt` that both have, and in which they differ, decides.
 */
export function whyOlder(candidate: Age, held: Age): string | undefined {
  for (const field of ["generation", "asOf", "publishedAt"] as const) {
    const [offered, kept] = [candidate[field], held[field]];
    if (offered === undefined || kept === undefined || offered === kept) continue;
    return offered < kept ? `its ${field} is ${offered}, below ${kept}` : undefined;
  }
  return undefined;
}
