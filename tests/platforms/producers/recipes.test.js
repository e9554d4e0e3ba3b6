// The samples of the page that needs Java, Go and Spark. tests/browser/docs runs those of the other pages.
import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../../scripts/process.js";
import { runSamples } from "../../support/sample-runners.js";
import { PRODUCERS_PAGE } from "../../support/samples.js";
import { createProject } from "../../support/package/install.js";
import { launchChromium } from "../../support/browser.js";
import { producerEnvironment } from "./environment.js";

let cwd, browser;
beforeAll(async () => {
  [cwd, browser] = await Promise.all([createProject(), launchChromium()]);
});
afterAll(async () => {
  await browser?.close();
  if (cwd) rmSync(cwd, { recursive: true });
});

test(`the samples of ${PRODUCERS_PAGE} run`, async () => {
  cpSync(join(root, "tests/fixtures/parquet/duckdb-int64.parquet"), join(cwd, "ids.parquet"));
  const context = { cwd, browser, env: producerEnvironment(cwd) };
  expect(await runSamples(join(root, PRODUCERS_PAGE), context)).toBeGreaterThan(0);
});
