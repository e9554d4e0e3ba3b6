// Every sample in the README and docs/ runs against the packed package, each page's in order.
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { root } from "../../scripts/process.js";
import { createProject } from "../package/install.js";
import { launchChromium } from "../support/browser.js";
import { runSamples } from "./runners.js";
import { PRODUCERS_PAGE, samplesOf } from "./samples.js";

const manual = readdirSync(join(root, "docs")).filter((name) => name.endsWith(".md"));
const pages = ["README.md", ...manual.map((name) => `docs/${name}`)];
const withSamples = pages.filter(
  (page) => samplesOf(join(root, page)).length > 0 && page !== PRODUCERS_PAGE,
);

let project, browser;
beforeAll(async () => {
  [project, browser] = await Promise.all([createProject(), launchChromium()]);
});
afterAll(async () => {
  await browser?.close();
  if (project) rmSync(project, { recursive: true });
});

test.each(withSamples)("the samples of %s run", async (page) => {
  // What the samples take the reader to have.
  const cwd = join(project, page.replaceAll("/", "-"));
  mkdirSync(join(cwd, "public"), { recursive: true });
  writeFileSync(join(cwd, "domains.txt"), "mailinator.com\r\nspam.example\r\n");
  const list = "node_modules/disposable-email-domains";
  if (page === "README.md") cpSync(join(root, list), join(cwd, list), { recursive: true });
  expect(await runSamples(join(root, page), { cwd, browser })).toBeGreaterThan(0);
});

test("a sample whose comment is wrong fails", async () => {
  const path = join(project, "wrong.md");
  writeFileSync(path, "```js\n1 > 2; // true\n```\n");
  await expect(runSamples(path, { cwd: project })).rejects.toThrow("1 > 2");
});

test("a program that no shell sample runs is refused", () => {
  const path = join(project, "unused.md");
  writeFileSync(path, "```python\n# build.py\n```\n\n```sh\npython3 other.py\n```\n");
  expect(() => samplesOf(path)).toThrow("nothing runs");
});

test.each(pages)("the links of %s lead somewhere", (page) => {
  const links = [...readFileSync(join(root, page), "utf8").matchAll(/\]\((?!https:)([^)#]+)/g)];
  const broken = links.filter(([, path]) => !existsSync(join(root, dirname(page), path)));
  expect(broken.map(([, path]) => path)).toEqual([]);
});
