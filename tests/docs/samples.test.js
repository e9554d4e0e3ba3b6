// Every sample in the README and docs/ runs against the packed package, each page's in order.
import { buildSync } from "esbuild";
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
import { createProject, execute } from "../package/install.js";
import { launchChromium } from "../support/browser.js";
import { serve, staticFiles } from "../support/server.js";
import { samplesOf } from "./samples.js";

const manual = readdirSync(join(root, "docs")).filter((name) => name.endsWith(".md"));
const pages = ["README.md", ...manual.map((name) => `docs/${name}`)];
const withSamples = pages.filter((page) => samplesOf(join(root, page)).length > 0);

let project, browser;
beforeAll(async () => {
  [project, browser] = await Promise.all([createProject(), launchChromium()]);
});
afterAll(async () => {
  await browser?.close();
  if (project) rmSync(project, { recursive: true });
});

async function inPage(code, cwd) {
  const outfile = join(cwd, "public/sample.js");
  buildSync({ stdin: { contents: code, resolveDir: cwd }, bundle: true, format: "esm", outfile });
  writeFileSync(join(cwd, "public/index.html"), "<!doctype html>");
  const server = await serve(staticFiles({ "/": join(cwd, "public") }));
  const page = await browser.newPage();
  try {
    await page.goto(`${server.url}/`);
    await page.evaluate('import("/sample.js").then(() => {})');
  } finally {
    await page.close();
    await server.close();
  }
}

async function withVite(code, cwd) {
  writeFileSync(join(cwd, "app.js"), code);
  await execute(join(root, "node_modules/.bin/vite"), ["build", "--ssr", "app.js"], { cwd });
  await execute(process.execPath, ["dist/app.js"], { cwd });
}

const runners = {
  shell: (code, cwd) => execute("bash", ["-euo", "pipefail", "-c", code], { cwd }),
  node: (code, cwd) => execute(process.execPath, ["--input-type=module", "-e", code], { cwd }),
  page: inPage,
  viteConfig: async (code, cwd) => writeFileSync(join(cwd, "vite.config.js"), code),
  vite: withVite,
};

test.each(withSamples)("the samples of %s run", async (page) => {
  // What the samples take the reader to have.
  const cwd = join(project, page.replaceAll("/", "-"));
  mkdirSync(join(cwd, "public"), { recursive: true });
  writeFileSync(join(cwd, "domains.txt"), "mailinator.com\r\nspam.example\r\n");
  const list = "node_modules/disposable-email-domains";
  if (page === "README.md") cpSync(join(root, list), join(cwd, list), { recursive: true });
  for (const { runner, code } of samplesOf(join(root, page))) {
    await expect(runners[runner](code, cwd).then(() => "ran")).resolves.toBe("ran");
  }
});

test("a sample whose comment is wrong fails", async () => {
  const path = join(project, "wrong.md");
  writeFileSync(path, "```js\n1 > 2; // true\n```\n");
  await expect(runners.node(samplesOf(path)[0].code, project)).rejects.toThrow("1 > 2");
});

test.each(pages)("the links of %s lead somewhere", (page) => {
  const links = [...readFileSync(join(root, page), "utf8").matchAll(/\]\((?!https:)([^)#]+)/g)];
  const broken = links.filter(([, path]) => !existsSync(join(root, dirname(page), path)));
  expect(broken.map(([, path]) => path)).toEqual([]);
});
