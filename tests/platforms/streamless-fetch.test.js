// React Native's fetch has no `response.body`, and its signals have no `reason`. Here its own
// packages for both run in Chromium.
/* global lib */
import { appendFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { launchChromium } from "../support/browser.js";
import { serve, staticFiles } from "../support/server.js";
import { ownTool, sampleApp } from "./workspace.js";

const app = sampleApp("react-native");
const path = (name) => join(app.cwd, name);
const bloomery = (line) => app.run(path("node_modules/.bin/bloomery"), ...line.split(" "));

let browser, host, page;
beforeAll(async () => {
  writeFileSync(path("list.txt"), "trash.example\n");
  writeFileSync(path("index.html"), '<script src="bundle.js"></script>');
  await bloomery("build list.txt -o list.bloom --keys domain --kind static");
  for (const folder of ["shards", "long-manifest"]) {
    await bloomery(`shard list.txt --keys domain --to ${folder}`);
  }
  for (const folder of ["site", "long-file"]) await bloomery(`publish list.bloom --to ${folder}`);
  await app.run(ownTool("esbuild"), "main.js", "--bundle", "--outfile=bundle.js");
  const files = staticFiles({ "/": app.cwd });
  host = await serve(
    (request, response) => request.url.includes("stall") || files(request, response),
  );
  browser = await launchChromium();
  page = await browser.newPage();
  await page.goto(`${host.url}/`);
});
afterAll(async () => {
  await browser?.close();
  await host?.close();
});

test("a file, a folder of shards and a published folder load", async () => {
  const { lacks, answers } = await page.evaluate(async () => {
    const { signal } = new AbortController();
    const filters = [
      await lib.fetchFilter("/list.bloom", { signal }),
      await lib.openShardedFilter("/shards/manifest.json", { signal }),
      (await lib.openRemoteFilter("/site/manifest.json", { signal })).filter,
    ];
    const ask = (filter) => lib.asText(filter).mightContainMany(["a.trash.example", "a.example"]);
    return {
      lacks: [(await fetch("/list.txt")).body, signal.throwIfAborted],
      answers: (await Promise.all(filters.map(ask))).map(String),
    };
  });
  expect(lacks).toEqual([undefined, undefined]);
  expect(answers).toEqual(["1,0", "1,0", "1,0"]);
});

test("the limits on size hold", async () => {
  const manifest = path("long-manifest/manifest.json");
  writeFileSync(manifest, " ".repeat(2 ** 20) + readFileSync(manifest));
  const file = readdirSync(path("long-file")).find((name) => name.endsWith(".bloom"));
  appendFileSync(path(`long-file/${file}`), Buffer.alloc(1000));
  const codes = await page.evaluate(() =>
    Promise.all(
      [
        lib.openShardedFilter("/long-manifest/manifest.json"),
        lib.openRemoteFilter("/long-file/manifest.json"),
      ].map((opening) => opening.catch(({ code }) => code)),
    ),
  );
  expect(codes).toEqual(["bad-manifest", "corrupt"]);
});

test("a signal cancels, before or during a download, and so does the time limit", async () => {
  const errors = await page.evaluate(async () => {
    const errors = [];
    const note = ({ name, code }) => errors.push(name === "AbortError" ? name : code);
    for (const open of [lib.openShardedFilter, lib.openRemoteFilter]) {
      const controller = new AbortController();
      setTimeout(() => controller.abort(), 50);
      await open("/stall", { signal: controller.signal }).catch(note);
      await open("/stall", { signal: controller.signal }).catch(note);
      await open("/stall", { timeoutMs: 50, onError() {} }).catch(note);
    }
    return errors;
  });
  expect(errors).toEqual(Array(2).fill(["AbortError", "AbortError", "timeout"]).flat());
});
