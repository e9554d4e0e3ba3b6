import { copyFileSync, readFileSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { launchChromium } from "../support/browser.js";
import { hostPage, POLICIES } from "../support/package/expected.js";
import { createProject, execute } from "../support/package/install.js";

let cwd, browser, host;
beforeAll(async () => ([cwd, browser] = await Promise.all([createProject(), launchChromium()])));
afterEach(() => host.close());
afterAll(async () => {
  await browser.close();
  rmSync(cwd, { recursive: true });
});

async function open(policy) {
  host = await hostPage(cwd, policy);
  const page = await browser.newPage();
  await page.goto(host.page);
  return page;
}

test.each(POLICIES)("a page and its workers under the policy %j", async (policy, expected) => {
  const page = await open(policy);
  expect(await host.report).toEqual(expected);
  await page.close();
});

test("the real list has no false negative after a round trip, in Node and offline", async () => {
  const list = createRequire(import.meta.url).resolve("disposable-email-domains");
  copyFileSync(list, join(cwd, "domains.json"));
  expect(JSON.parse(readFileSync(list, "utf8")).length).toBeGreaterThan(100_000);
  const script = `import fs from "node:fs";
    import * as bloomery from "bloomery";
    import { buildFile, checkFile } from "./domains.js";
    const domains = JSON.parse(fs.readFileSync("domains.json"));
    fs.writeFileSync("domains.bloom", buildFile(bloomery, domains));
    console.log(JSON.stringify(checkFile(bloomery, fs.readFileSync("domains.bloom"), domains)));`;
  const printed = await execute(process.execPath, ["--input-type=module", "-e", script], { cwd });
  const inNode = JSON.parse(printed);
  expect(inNode.missing).toEqual([]);
  expect(inNode.rate).toBeLessThan(0.001);

  const page = await open("");
  await host.report;
  const loaded = await page.evaluateHandle(`Promise.all([
    import("./node_modules/bloomery/dist/index.js"),
    import("./domains.js"),
    fetch("domains.json").then((response) => response.json()),
    fetch("domains.bloom").then((response) => response.bytes()),
  ])`);
  await page.context().setOffline(true);
  const inChromium = await loaded.evaluate(([bloomery, { buildFile, checkFile }, list, file]) => ({
    ...checkFile(bloomery, file, list),
    sameFile: buildFile(bloomery, list).join() === file.join(),
  }));
  expect(inChromium).toEqual({ ...inNode, sameFile: true });
});
