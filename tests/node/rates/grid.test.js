// The quick grid. `npm run test:rates` has the full one.
import { fullestCapacity, LAYOUTS, measure, overTextbookSize } from "../../support/rates.js";

const grid = (capacities, rates) => capacities.flatMap((n) => rates.map((p) => [n, p]));

describe.each(Object.entries(LAYOUTS))("%s", (_, layout) => {
  test.each(grid([1, 3, 30, 1000, 30_000], [0.1, 0.01, 1e-4]))(
    "filters for about %d keys meet a rate of %d when full",
    (capacity, falsePositiveRate) => {
      const target = { ...layout, capacity, falsePositiveRate };
      const probes = Math.max(100_000, 80 / falsePositiveRate);
      const { mean, allowed } = measure({ ...target, capacity: fullestCapacity(target) }, probes);
      expect(mean).toBeGreaterThan(0);
      expect(mean).toBeLessThanOrEqual(allowed);
    },
  );
});

test.each(grid([1000, 1e6], [0.1, 0.01, 1e-3, 1e-4, 1e-5, 1e-6]))(
  "an xxh64 filter for %d keys at %d is within 3% of the textbook size",
  (capacity, falsePositiveRate) => {
    expect(overTextbookSize({ hash: "xxh64", capacity, falsePositiveRate })).toBeLessThan(1.03);
  },
);
