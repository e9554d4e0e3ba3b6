import { expectedFalsePositiveRate, plan } from "bloomery";
import { measurement, saltFor, trial } from "../../experiments/measure.js";
import { numberedKeys } from "../../sample.js";

export const KEY_COUNTS = [3, 10, 30, 100, 300, 1000];
const PROBES_A_FILTER = 500;

/** The broken toy: sizing by the textbook, which takes a key's positions to be independent. */
function textbook(keyCount: number, target: number) {
  const bitCount = 2 ** Math.ceil(Math.log2((-keyCount * Math.log(target)) / Math.LN2 ** 2));
  const hashCount = Math.round((bitCount / keyCount) * Math.LN2);
  const promise = (1 - Math.exp((-hashCount * keyCount) / bitCount)) ** hashCount;
  return { shape: { bitCount, hashCount }, promise };
}

export function* sweepSmallFilters({ target, seed }: { target: number; seed: number }) {
  // Enough probes for ten hits from a filter that is just on target.
  const filters = Math.max(100, Math.round(10 / target / PROBES_A_FILTER));
  const outsiders = numberedKeys("outsider", PROBES_A_FILTER);
  const points = KEY_COUNTS.map((keyCount) => {
    const { shape, promise } = textbook(keyCount, target);
    return {
      fixed: { keyCount, promise, model: expectedFalsePositiveRate(shape, keyCount) },
      members: numberedKeys("member", keyCount),
      byTextbook: { shape, hits: 0 },
      byPlan: { shape: plan({ capacity: keyCount, falsePositiveRate: target }), hits: 0 },
    };
  });
  let rounds = 0;
  const measured = ({ shape, hits }: { shape: { bitCount: number }; hits: number }) => ({
    bitCount: shape.bitCount,
    ...measurement(hits, rounds * PROBES_A_FILTER),
  });
  const rows = () =>
    points.map(({ fixed, byTextbook, byPlan }) => ({
      ...fixed,
      textbook: measured(byTextbook),
      planned: measured(byPlan),
    }));

  // Each round adds one filter to every point, so that the whole chart is there from the start.
  while (rounds < filters) {
    for (const [row, { members, byTextbook, byPlan }] of points.entries()) {
      for (const [column, sample] of [byTextbook, byPlan].entries()) {
        const salt = saltFor(seed, rounds, row, column);
        sample.hits += trial({ ...sample.shape, salt }, members, outsiders);
      }
    }
    yield { progress: ++rounds / filters, partial: rows };
  }
  return rows();
}
