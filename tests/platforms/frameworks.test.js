// The Vite plug-in inside frameworks, each under a base path, on the server and in Chromium.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { launchChromium } from "../support/browser.js";
import { serve, staticFiles } from "../support/server.js";
import { installFrameworks, sampleApp } from "./workspace.js";

const BASE = "/some/path/";
const HOST = ["--host", "127.0.0.1", "--port"];

/** What each app shows in #server and in #page. */
const ANSWERS = `import { asText } from "bloomery/query";
import load from "virtual:bloomery/domains";

const addresses = ["ada@mx.Trash.example", "ada@new.example"];
export const answers = async () => asText(await load()).mightContainMany(addresses).join(" ");`;

let browser, page;
beforeAll(async () => (browser = await launchChromium()));
afterAll(() => browser.close());
beforeEach(async () => {
  page = await browser.newPage();
  page.setDefaultTimeout(120_000);
});
afterEach(() => page.close());

function frameworkApp(name) {
  const app = sampleApp(name, installFrameworks);
  app.program = (name) => join(installFrameworks().parent, "node_modules/.bin", name);
  app.writeList = (text) => writeFileSync(join(app.cwd, "domains.txt"), text);
  beforeEach(() => {
    app.writeList("trash.example\n");
    writeFileSync(join(app.cwd, "answers.js"), ANSWERS);
  });
  return app;
}

/** It waits through reloads: a dev server reloads the page when it finds a new dependency. */
async function expectShown(answers) {
  for (const id of ["#server", "#page"]) {
    await page.locator(id, { hasText: answers }).waitFor();
  }
}

/** Opens the app, and gives the filter files that the page fetched. */
async function visit(origin) {
  const fetched = new Set(); // Nuxt also prefetches the file.
  page.on("request", (request) => request.url().endsWith(".bloom") && fetched.add(request.url()));
  await page.goto(origin + BASE, { waitUntil: "commit" });
  await expectShown("1 0");
  return [...fetched];
}

const followsTheList = (app) => async (origin) => {
  await visit(origin);
  // Written again until it shows, since a page that is still connecting misses the reload.
  const write = () => app.writeList("new.example\n");
  const timer = setInterval(write, 10_000);
  write();
  await expectShown("0 1").finally(() => clearInterval(timer));
};

async function fetchesAnAsset(origin) {
  expect(await visit(origin)).toEqual([expect.stringMatching(/\/some\/path\/.*domains.*\.bloom$/)]);
}

describe("SvelteKit", () => {
  const app = frameworkApp("sveltekit");

  test.each([
    ["before", "IS_FIRST=1"],
    ["after", "IS_FIRST="],
  ])("the dev server, with the plug-in %s SvelteKit's", (_, order) =>
    app.serving("env", [order, app.program("vite"), ...HOST], followsTheList(app), BASE),
  );

  test("a build for Node", async () => {
    await app.run(app.program("vite"), "build");
    await app.serving("node", ["build"], fetchesAnAsset, BASE);
  });
});

describe("Astro", () => {
  const app = frameworkApp("astro");

  test("the dev server", () =>
    app.serving(app.program("astro"), ["dev", ...HOST], followsTheList(app), BASE));

  test("a static build", async () => {
    await app.run(app.program("astro"), "build");
    const host = await serve(staticFiles({ [BASE]: join(app.cwd, "dist") }));
    await fetchesAnAsset(host.url).finally(host.close);
  });
});

describe("Nuxt", () => {
  const app = frameworkApp("nuxt");

  test("the dev server", () =>
    app.serving(app.program("nuxt"), ["dev", "--no-fork", ...HOST], followsTheList(app), BASE));

  test("a build for Node", async () => {
    await app.run(app.program("nuxt"), "build");
    await app.serving("node", [".output/server/index.mjs"], fetchesAnAsset, BASE);
  });
});
