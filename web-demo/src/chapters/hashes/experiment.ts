import { expectedFalsePositiveRate } from "bloomery";
import { measurement, saltFor, trial } from "../../experiments/measure.js";
import { numberedKeys, range } from "../../sample.js";

export const KEY_COUNT = 2000;
export const HASH_COUNTS = range(20, 1);
/** Few enough that a filter's own luck stays well inside the interval of the sample. */
const PROBES_A_FILTER = 200;

export function* sweepHashCount(settings: { bitsPerKey: number; probes: number; seed: number }) {
  const { bitsPerKey, probes, seed } = settings;
  const members = numberedKeys("member", KEY_COUNT);
  const outsiders = numberedKeys("outsider", PROBES_A_FILTER);
  const filters = probes / outsiders.length;
  const points = HASH_COUNTS.map((hashCount) => {
    const shape = { bitCount: KEY_COUNT * bitsPerKey, hashCount, hash: "xxh64" } as const;
    return { shape, formula: expectedFalsePositiveRate(shape, KEY_COUNT), hits: 0 };
  });
  let rounds = 0;
  const rows = () =>
    points.map(({ shape, formula, hits }) => ({
      hashCount: shape.hashCount,
      formula,
      measured: measurement(hits, rounds * PROBES_A_FILTER),
    }));

  // Each round adds one filter to every point, so that the whole chart is there from the start.
  while (rounds < filters) {
    for (const point of points) {
      const salt = saltFor(seed, point.shape.hashCount, rounds);
      point.hits += trial({ ...point.shape, salt }, members, outsiders);
    }
    yield { progress: ++rounds / filters, partial: rows };
  }
  return rows();
}
