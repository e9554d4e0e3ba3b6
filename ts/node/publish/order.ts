// A client may hold any file that was ever published, and rejects a file that is older than its own.
// So a new file is compared with every earlier stamp, and not only with the last one.
import type { Stamp } from "../../index.js";
import { time } from "../wording.js";

export interface Order {
  /** Why some clients would reject the file, and how to build one that all accept. */
  problem: string | undefined;
  /** An earlier `asOf` that is still in the future, and that the new file corrects. */
  correctedAsOf: number | undefined;
  /** The earlier stamps that later files must still be compared with. */
  earlierStamps: Stamp[];
}

/** Places `next` after the stamps of all the files published before it. */
export function orderAfter(earlier: readonly Stamp[], next: Stamp): Order {
  const corrected = earlier.filter((stamp) => isCorrectable(stamp) && whyBehind(next, stamp));
  const binding = earlier.filter((stamp) => !corrected.includes(stamp));
  const cause = binding.map((stamp) => whyBehind(next, stamp)).find(Boolean);
  return {
    problem: cause && `${cause}. ${remedy(binding, next)}`,
    correctedAsOf: highest(corrected, "asOf"),
    earlierStamps: uncovered(binding, next),
  };
}

/** How clients of every version compare two stamps. Newer ones also disregard a future `asOf`. */
function whyBehind(next: Stamp, held: Stamp): string | undefined {
  for (const field of ["generation", "asOf"] as const) {
    const [offered, kept] = [next[field], held[field]];
    if (offered === undefined || kept === undefined || offered === kept) continue;
    const show = field === "asOf" ? time : String;
    return offered < kept ? `its ${field} is ${show(offered)}, below ${show(kept)}` : undefined;
  }
  return undefined;
}

/** A future `asOf` with no generation: no file with a true `asOf` can come after it. */
function isCorrectable({ generation, asOf }: Stamp): boolean {
  return generation === undefined && asOf !== undefined && asOf > Date.now();
}

function remedy(earlier: readonly Stamp[], next: Stamp): string {
  const ahead = earlier.filter((stamp) => whyBehind(next, stamp));
  // A higher generation outranks only the stamps that have a generation.
  const needsGeneration = ahead.some(({ generation }) => generation !== undefined);
  const generation = (highest(earlier, "generation") ?? 0) + 1;
  const asOf = highest(
    ahead.filter((stamp) => stamp.generation === undefined),
    "asOf",
  );
  if (needsGeneration && !Number.isSafeInteger(generation)) {
    return "Build it again without --generation and --as-of.";
  }
  if (asOf === undefined) return `Build it again with --generation ${generation} or higher.`;
  const also = needsGeneration ? `with --generation ${generation} or higher, and ` : "";
  return (
    `Build it again ${also}from a list that is complete up to --as-of ${time(asOf)} or later. ` +
    `To go back to an old list, leave out --as-of.`
  );
}

function highest(stamps: readonly Stamp[], field: keyof Stamp): number | undefined {
  const values = stamps.flatMap((stamp) => stamp[field] ?? []);
  return values.length > 0 ? Math.max(...values) : undefined;
}

/** The stamps that neither `next` nor another of them makes needless. Usually there are none. */
function uncovered(stamps: readonly Stamp[], next: Stamp): Stamp[] {
  let kept: Stamp[] = [];
  for (const stamp of stamps) {
    if ([next, ...kept].some((other) => covers(other, stamp))) continue;
    kept = [...kept.filter((other) => !covers(stamp, other)), stamp];
  }
  return kept;
}

/** Whether every file that is refused because of `low` is also refused because of `high`. */
function covers(high: Stamp, low: Stamp): boolean {
  const reaches = (field: keyof Stamp) => (high[field] ?? -1) >= (low[field] ?? -1);
  if (!reaches("generation") || !reaches("asOf")) return false;
  if (low.generation !== undefined || low.asOf === undefined) return true;
  return high.generation === undefined && (isCorrectable(low) || !isCorrectable(high));
}
