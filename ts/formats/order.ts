// How a client decides which of two published files is older.
import type { Stamp } from "../common/stamp.js";

/** What puts releases in order: the file's own stamp, and when it was published. */
export interface Age extends Stamp {
  /** Epoch ms. Always above that of the manifest it replaces, even if the clock stepped back. */
  publishedAt: number;
}

/**
 * Says why `candidate` is older than `held`, or gives undefined if it is not. Files are compared
 * by `generation`, then `asOf`, then `publishedAt`. A field is skipped if either file lacks it.
 */
export function whyOlder(candidate: Partial<Age>, held: Partial<Age>): string | undefined {
  for (const field of ["generation", "asOf", "publishedAt"] as const) {
    if (field === "asOf" && [candidate, held].some(isPostdated)) continue;
    const [offered, kept] = [candidate[field], held[field]];
    if (offered === undefined || kept === undefined || offered === kept) continue;
    return offered < kept ? `its ${field} is ${offered}, below ${kept}` : undefined;
  }
  return undefined;
}

/**
 * A list cannot be complete up to a time still to come. Such an `asOf` must not block later files.
 * False for a stamp that has no `publishedAt`.
 */
function isPostdated({ asOf = 0, publishedAt }: Partial<Age>): boolean {
  return asOf > Math.min(publishedAt!, Date.now());
}
