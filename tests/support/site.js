import { fileURLToPath } from "node:url";
import { drive } from "./driver.js";
import { serve, staticFiles } from "./server.js";

const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));

/**
 * Gives a test file one browser, and each test in it a loopback host of its own. A new port is a
 * new origin, so each test starts with empty storage. An uncaught error in a page fails the test.
 * The browser is Chromium, unless the Jest project names another in the global `BROWSER`.
 */
export function useSite() {
  let server;
  const site = {
    /** A new tab, with the globals of site/globals.js. */
    tab: (pathname = "/") => site.browser.newTab(server.url + pathname),
    visit: (page, pathname = "/") => page.goto(server.url + pathname),
    /** A new worker of `page`, with the same globals. */
    worker: (page) => site.browser.newWorker(page, "/globals.js"),

    /**
     * Resolves when a page calls `freeze()`, to a function that lets it go on. Like `confirm()`,
     * that call stops all of the page's code.
     */
    frozen: () => new Promise((resolve) => (site.onFreeze = resolve)),
  };

  beforeAll(async () => {
    site.browser = await drive(globalThis.BROWSER ?? "chromium");
  });
  afterAll(() => site.browser?.close());

  beforeEach(async () => {
    // `folder` is served as /filters/. `intercept` returns true if it has taken the request.
    Object.assign(site, { requests: [], headers: {}, intercept: () => false });
    Object.assign(site, { folder: undefined, isOffline: false });
    server = await serve((request, response) => {
      if (request.url === "/freeze") return site.onFreeze(() => response.end());
      if (request.url.startsWith("/filters/")) {
        if (site.isOffline) return response.destroy();
        site.requests.push(request.url.split(".").at(-1));
      }
      if (site.intercept(request, response)) return;
      const mounts = {
        "/dist/": path("../../dist"),
        "/filters/": site.folder,
        "/released/": path("../released"),
        "/no-wasm/": path("site"),
        "/": path("site"),
      };
      staticFiles(mounts, site.headers)(request, response);
    });
    site.origin = server.url;
  });
  afterEach(async () => {
    await server.close(); // First, since it may hold a page frozen.
    await site.browser.closeTabs();
    expect(site.browser.uncaught.splice(0)).toEqual([]);
  });
  return site;
}
