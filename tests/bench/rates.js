// npm run test:rates [-- blake2b|xxh64|blocked|patchable]: measured rate over target, for each capacity and
// rate. It takes a few minutes.
import { table } from "./report.js";
import { fullestCapacity, LAYOUTS, measure } from "../support/rates.js";

const CAPACITIES = [1, 3, 10, 100, 1000, 10_000, 100_000, 1_000_000];
const RATES = [0.1, 0.01, 1e-3, 1e-4, 1e-5, 1e-6];

const layouts = Object.entries(LAYOUTS).filter(([name]) => name === (process.argv[2] ?? name));
if (layouts.length === 0) throw new Error(`The layouts are ${Object.keys(LAYOUTS).join(", ")}`);

let missed = 0;
for (const [name, layout] of layouts) {
  const rows = CAPACITIES.map((capacity) => [
    capacity.toLocaleString("en"),
    ...RATES.map((falsePositiveRate) => {
      const target = { ...layout, capacity, falsePositiveRate };
      const probes = Math.min(1e8, Math.max(2e6, 1000 / falsePositiveRate));
      const { mean, allowed } = measure({ ...target, capacity: fullestCapacity(target) }, probes);
      if (mean > allowed) missed++;
      return (mean / falsePositiveRate).toFixed(2) + (mean > allowed ? " MISSED" : "");
    }),
  ]);
  console.log(table([`\`${name}\``, ...RATES.map((rate) => rate.toExponential())], rows));
}
console.log(
  `${layouts.length * CAPACITIES.length * RATES.length - missed} passed, ${missed} failed`,
);
process.exitCode = missed === 0 ? 0 : 1;
