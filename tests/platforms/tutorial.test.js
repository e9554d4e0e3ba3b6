// Short visits to the tutorial, in the browsers that Playwright cannot drive here too.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../scripts/process.js";
import { BROWSERS, reportFrom } from "../support/browsers.js";
import { staticFiles } from "../support/server.js";

const SITE = join(root, "web-demo", "dist");

beforeAll(() => execFileSync(process.execPath, ["scripts/site.js"], { cwd: root }));

/** Runs in the page, before its own script, and posts what it saw. */
async function visit() {
  const seen = { errors: [] };
  addEventListener("error", ({ message }) => seen.errors.push(message));
  addEventListener("unhandledrejection", ({ reason }) => seen.errors.push(String(reason)));
  localStorage.setItem("bloomery-tutorial-language", "en");

  async function until(condition, describe = () => condition) {
    for (const deadline = Date.now() + 120_000; !condition();) {
      const failed = document.querySelector("p.figure");
      if (failed) throw new Error(failed.parentElement.textContent);
      if (Date.now() > deadline) throw new Error(`Waited too long for ${describe()}`);
      await new Promise((resolve) => setTimeout(resolve, 50));
    }
  }
  function figure(id, index = 0) {
    const element = document.querySelectorAll(`[aria-labelledby="${id}"] .figure`)[index];
    element.scrollIntoView();
    const labelled = (selector, text) =>
      [...element.querySelectorAll(selector)].find((found) => found.textContent === text);
    return {
      element,
      press: (text) => labelled("button, label", text).click(),
      type(label, value) {
        const { control } = labelled("label", label);
        control.value = value;
        control.dispatchEvent(new Event("input", { bubbles: true }));
      },
      says: (text) =>
        until(
          () => element.textContent.includes(text),
          () => `"${text}" in: ${element.textContent}`,
        ),
    };
  }

  try {
    await until(() => document.querySelector("h2"));
    const play = figure("play");
    await play.says("start 27");
    play.press("Add");
    await play.says("“walnut” really was added");

    const hashes = figure("hashes");
    await hashes.says("best k is 6");
    await until(() => hashes.element.querySelector("canvas"));

    const small = figure("step", 1);
    small.press("10⁻⁶");
    await small.says("Partial result for a target of 10⁻⁶");
    small.press("Cancel");
    await small.says("Cancelled.");
    seen.busyAfterCancel = small.element.hasAttribute("data-busy");

    // It needs a new worker, since cancelling ended the last one.
    await figure("smaller", 2).says("smaller than the Bloom filter");

    await figure("patches").says("gave the new file byte for byte");

    const form = figure("real");
    form.type("Email address", "shop@ada.33mail.com");
    await form.says("“ada.33mail.com” is probably a listed domain");

    const own = figure("real", 1);
    const csv = new Blob(["id,name\r\n1,Bücher.example\r\n2,b.example\r\n"]).stream();
    const gzipped = await new Response(csv.pipeThrough(new CompressionStream("gzip"))).blob();
    const files = [new File([gzipped], "names.csv.gz")];
    const drop = Object.assign(new Event("drop"), { dataTransfer: { files } });
    own.element.querySelector(".drop").dispatchEvent(drop);
    await own.says("No filter was built");
    own.press("2 “name”");
    await own.says("2 of 2 entries");
    seen.firstKeys = [...own.element.querySelectorAll(".first-keys li")].map(
      (li) => li.textContent,
    );

    await until(() => navigator.serviceWorker.controller);
    seen.failedChapters = [...document.querySelectorAll("p.figure")].map((p) => p.textContent);
  } catch (error) {
    seen.errors.push(error.message);
  }
  await fetch("/report", { method: "POST", body: JSON.stringify(seen) });
}

/** Runs in the page. It follows two links of the contents, and goes back twice and forward once. */
async function goBack() {
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  while (!document.querySelector("h2") || document.readyState !== "complete") await pause(50);
  const topOf = (id) => document.getElementById(id).getBoundingClientRect().top;
  async function after(action) {
    const changed = new Promise((resolve) => addEventListener("hashchange", resolve));
    action();
    await changed;
    await pause(300);
  }
  const follow = (id) => after(() => document.querySelector(`nav a[href="#${id}"]`).click());
  /** Scrolls to a little below a heading, and lets the figures there load. */
  async function read(id) {
    do {
      scrollBy(0, topOf(id) + 200);
      await pause(500);
    } while (document.querySelector("[data-busy]") || Math.abs(topOf(id) + 200) > 1);
  }

  const seen = {};
  await read("source");
  await follow("writers");
  seen.followed = topOf("writers");
  await read("bytes");
  await follow("costs");
  await after(() => history.back());
  seen.back = topOf("bytes");
  await after(() => history.back());
  seen.backAgain = topOf("source");
  await after(() => history.forward());
  seen.forward = location.hash;
  seen.forwardTop = topOf("bytes");
  await fetch("/report", { method: "POST", body: JSON.stringify(seen) });
}

/** Serves the site, with `script` run ahead of the page's own. */
function siteWith(script) {
  const files = staticFiles({ "/": SITE });
  const page = readFileSync(join(SITE, "index.html"), "utf8").replace(
    "<title>",
    () => `<script>(${script})()</script><title>`,
  );
  return (request, response) => {
    if (request.url !== "/") return files(request, response);
    response.writeHead(200, { "content-type": "text/html; charset=utf-8" }).end(page);
  };
}

test.each(BROWSERS)("Back returns to the reader's earlier place in %s", async (browser) => {
  const seen = await reportFrom(browser, siteWith(goBack));
  expect(seen.followed).toBeGreaterThan(0);
  expect(seen.followed).toBeLessThan(100);
  const place = expect.closeTo(-200, -1);
  expect(seen).toMatchObject({
    back: place,
    backAgain: place,
    forward: "#writers",
    forwardTop: place,
  });
});

test.each([
  ["Firefox", "firefox", {}],
  ["WebKit", "webkit", {}],
  ["Firefox with WebAssembly off", "firefox", { "javascript.options.wasm": false }],
])("the tutorial works in %s", async (_, browser, preferences) => {
  const site = siteWith(visit);
  let usedNoWasm = false;
  function host(request, response) {
    usedNoWasm ||= request.url.startsWith("/assets/no-wasm");
    return site(request, response);
  }

  expect(await reportFrom(browser, host, "/", { preferences })).toEqual({
    errors: [],
    busyAfterCancel: false,
    firstKeys: ["Bücher.example", "b.example"],
    failedChapters: [],
  });
  expect(usedNoWasm).toBe("javascript.options.wasm" in preferences);
});
