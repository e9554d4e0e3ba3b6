// What the build makes, and how it reaches a reader.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { root } from "../../scripts/process.js";
import { staticFiles } from "../support/server.js";
import { figure, settled, SITE, SUB_PATH, useTutorial } from "./reader.js";

const files = staticFiles({
  [SUB_PATH]: SITE,
  "/package/": join(root, "dist"),
  "/list/": join(root, "node_modules", "disposable-email-domains"),
  "/": SITE,
});
const read = (name) => readFileSync(join(SITE, name || "index.html"));
const domainFile = () => readdirSync(join(SITE, "assets")).find((name) => name.endsWith(".bloom"));
let host = files;
const tutorial = useTutorial((request, response) => host(request, response));
afterEach(() => {
  host = files;
});

// The browser's own offline switch does not reach a service worker's requests.
const unplugged = (request) => request.socket.destroy();

describe("a first visit, at the root of a host", () => {
  const names = [];
  let page;
  beforeAll(async () => {
    host = (request, response) => {
      names.push(request.url.slice(1));
      return files(request, response);
    };
    page = await tutorial.open({ path: "/", serviceWorkers: "block" });
  });

  test("the first view costs under 150 kB gzipped, even with the worker and every chart", async () => {
    expect(names.filter((name) => /worker|draw|\.bloom/.test(name))).toEqual([]);
    await figure(page, "hashes").visit();
    await settled(page);
    expect(await page.locator("canvas").count()).toBeGreaterThan(0);
    const total = [...new Set(names)].reduce((sum, name) => sum + gzipSync(read(name)).length, 0);
    expect(total).toBeLessThan(150_000);
  });

  test("a filter that does not arrive whole is never taken for a no", async () => {
    host = (request, response) =>
      request.url.endsWith(".bloom")
        ? response.end(read(`assets/${domainFile()}`).subarray(0, 9999))
        : files(request, response);
    const form = figure(page, "real");
    await form.element.scrollIntoViewIfNeeded();
    await form.says("could not be loaded");
    host = files;
    await form.press("Load it again");
    await form.says("throwaway");
  });

  test("the shipped domain filter is small, and has every domain in the browser", async () => {
    const found = await page.evaluate(async (address) => {
      const { StaticFilter, textKey } = await import("/package/index.js");
      const bytes = new Uint8Array(await (await fetch(address)).arrayBuffer());
      const filter = StaticFilter.deserialize(bytes);
      const has = (domain) => filter.mightContain(textKey(domain, filter.keyRule));
      const domains = await (await fetch("/list/index.json")).json();
      return {
        bytes: bytes.length,
        target: filter.targetRate,
        members: domains.filter(has).length,
        strangers: domains.filter((domain) => has(`${domain}.invalid`)).length,
      };
    }, `assets/${domainFile()}`);
    expect(found).toMatchObject({ members: 121_570, target: 0.001 });
    expect(found.bytes).toBeLessThanOrEqual(161_000);
    expect(found.strangers).toBeLessThan(160);
  });
});

describe("later visits, under a sub-path", () => {
  const paths = [];
  let page;
  beforeAll(async () => {
    host = (request, response) => {
      paths.push(request.url);
      return files(request, response);
    };
    page = await tutorial.open();
    await page.waitForFunction(() => navigator.serviceWorker.controller);
  });

  test("a browser with WebAssembly never downloads the JavaScript engine", () => {
    const unused = readdirSync(join(SITE, "assets")).filter(
      (name) => !paths.includes(`${SUB_PATH}assets/${name}`),
    );
    expect(unused).toEqual([expect.stringMatching(/^no-wasm/)]);
  });

  test("after one visit to the top of the page, all of it works offline", async () => {
    host = unplugged;
    await page.goto(`${page.url()}?capacity=777#real`);
    await settled(page);
    await figure(page, "real").says("throwaway");
    await figure(page, "hashes").visit();
    await settled(page);
    expect(await figure(page, "hashes").table()).toHaveLength(20);
    expect(await figure(page, "sizing").texts("pre")).toEqual([expect.stringMatching("777")]);
    await figure(page, "real", 1).upload("list.txt", "one\ntwo\n");
    expect(await figure(page, "real", 1).verdict()).toMatch("2 of 2 keys found");
  });

  test("a new deployment shows at the next visit, and is then the one kept offline", async () => {
    const edition = () => page.evaluate(() => document.body.dataset.edition);
    for (const name of ["second", "third"]) {
      const changed = {
        "": ["text/html", `${read("")}`.replace("<body", `<body data-edition="${name}"`)],
        "sw.js": [
          "text/javascript",
          `${read("sw.js")}`.replace(/"version":"\w+"/, `"version":"${name}"`),
        ],
      };
      host = (request, response) => {
        const [type, body] = changed[request.url.slice(SUB_PATH.length).split("?")[0]] ?? [];
        if (!body) return files(request, response);
        response
          .writeHead(200, { "content-type": type, "cache-control": "max-age=3600" })
          .end(body);
      };
      await page.reload();
      expect(await edition()).toBe(name);
      await page.evaluate(async () => {
        const registration = await navigator.serviceWorker.ready;
        await registration.update();
        const worker = registration.installing ?? registration.waiting ?? registration.active;
        while (worker.state !== "activated")
          await new Promise((resolve) => (worker.onstatechange = resolve));
      });
    }
    expect(
      await page.evaluate(async () => (await caches.keys()).map((name) => name.split(" ").pop())),
    ).toEqual(["second", "third"]);
    host = unplugged;
    await page.reload();
    expect(await edition()).toBe("third");
  });
});

describe("where WebAssembly is forbidden", () => {
  const forbidding = staticFiles(
    { [SUB_PATH]: SITE },
    { "content-security-policy": "script-src 'self'" },
  );

  test("the page and its worker run on the JavaScript engine, offline too", async () => {
    host = forbidding;
    const page = await tutorial.open();
    expect(await page.locator("p.figure").allTextContents()).toEqual([]);
    expect(await figure(page, "play").texts(".digest span > b")).toEqual(["start 27", "step 13"]);
    await figure(page, "smaller", 2).visit();
    await figure(page, "smaller", 2).says("smaller than the Bloom filter");
    await page.waitForFunction(() => navigator.serviceWorker.controller);

    host = unplugged;
    await page.reload();
    await figure(page, "real").element.scrollIntoViewIfNeeded();
    await figure(page, "real").says("throwaway");
    await page.close();
  });

  test("if that engine is missing too, the figures say so in the reader's language", async () => {
    host = (request, response) =>
      request.url.includes("no-wasm")
        ? response.writeHead(404).end()
        : forbidding(request, response);
    const page = await tutorial.open({ locale: "zh-CN" });
    expect(await page.locator("h2").count()).toBe(12);
    await figure(page, "hashes").visit();
    await settled(page);
    const notes = await page.locator("p.figure, .run-bar span").allTextContents();
    expect(notes[0]).toMatch("WebAssembly 已被关闭");
    expect(notes.join("").replace(/WebAssembly|JavaScript/g, "")).not.toMatch(/[a-z]/i);
  });
});

test("carries the licences of what it bundles", () => {
  expect(`${read("licenses.txt")}`).toMatch(/preact[^]*uplot[^]*BLAKE2[^]*xxHash/);
});

test("a second build writes nothing", () => {
  const written = () => statSync(join(SITE, "sw.js")).mtimeMs;
  const before = written();
  execFileSync(process.execPath, ["scripts/tutorial.js"], { cwd: root });
  expect(written()).toBe(before);
});
