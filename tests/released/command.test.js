// command-observed.json is what command-program.js saw of the released command. A report may gain
// fields, and `plan` may gain kinds.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { observe, SCENARIOS } from "./command-program.js";

const CLI = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));
const RELEASED = JSON.parse(
  readFileSync(new URL("command-observed.json", import.meta.url), "utf8"),
);

test.concurrent.each(Object.keys(SCENARIOS))("%s: as released", async (scenario) => {
  const runs = await observe(CLI, scenario);
  const released = RELEASED[scenario];
  for (const [i, { report }] of runs.entries()) {
    const isReleased = ({ kind }) => released[i].report.plans.some((plan) => plan.kind === kind);
    if (report?.plans) report.plans = report.plans.filter(isReleased);
  }
  expect(runs).toMatchObject(released);
});
