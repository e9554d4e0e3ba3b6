// Runs functions inside the tabs and workers of any browser in browsers.js. A page takes part by
// importing the module that its address names:
//   import(new URLSearchParams(location.search).get("driver"));
import { json } from "node:stream/consumers";
import { openInBrowser } from "./browsers.js";
import { serve } from "./server.js";

/** Runs in the page or worker: fetches commands and posts their results. */
async function agent() {
  const { origin } = new URL(new URLSearchParams(location.search).get("driver"));
  const post = (message) => fetch(origin, { method: "POST", body: JSON.stringify(message) });
  const describe = (error) => `${error?.name}: ${error?.message}\n${error?.stack}`;
  // A command comes from another origin, so its errors have only a message.
  addEventListener("error", ({ error, message }) =>
    post({ uncaught: error ? describe(error) : message }),
  );
  addEventListener("unhandledrejection", ({ reason }) => post({ uncaught: describe(reason) }));
  for (;;) {
    await post({ ready: true });
    for (;;) {
      const next = await fetch(`${origin}/next`).catch(() => {});
      if (!next) return; // The page is closing, or the test is over.
      const { id, leaves } = await next.json();
      const { run } = await import(`${origin}/command/${id}`);
      if (leaves) {
        // An open request would keep the page out of the back/forward cache.
        await run();
        break;
      }
      run().then(
        (value) => post({ id, value }),
        (error) => post({ id, error: describe(error) }),
      );
    }
    await new Promise((resolve) => addEventListener("pageshow", resolve, { once: true }));
  }
}

/** One tab or worker. Each has a port of its own, as browsers allow few connections to one. */
async function connect(url, start, onUncaught) {
  const commands = [];
  const unsent = [];
  let poll, onReady, onGone;
  const send = () => {
    if (!poll || unsent.length === 0) return;
    poll.end(JSON.stringify(unsent.shift()));
    poll = undefined;
  };
  const server = await serve(async (request, response) => {
    response.setHeader("access-control-allow-origin", "*");
    response.setHeader("cache-control", "no-store");
    response.setHeader("content-type", "text/javascript");
    const [, route, index] = request.url.split("/");
    if (route === "agent") return response.end(`(${agent})();`);
    if (route === "command") return response.end(commands[index].source);
    if (route === "hold") return response.on("close", onGone).write(" ".repeat(2048));
    if (route === "next") return ((poll = response), send());
    const { ready, uncaught, id, value, error } = await json(request).catch(() => ({}));
    response.end();
    if (ready) onReady();
    else if (uncaught) onUncaught(uncaught);
    else if (error) commands[id].reject(new Error(`In the page: ${error}`));
    else commands[id]?.resolve(value);
  });
  const command = (action, argument, leaves) =>
    new Promise((resolve, reject) => {
      const source = `export const run = async () => (${action})(${JSON.stringify(argument)});`;
      unsent.push({ id: commands.push({ source, resolve, reject }) - 1, leaves });
      send();
    });
  const ready = () => new Promise((resolve) => (onReady = resolve));

  const tab = {
    /** Resolves to `action(argument)`, run in the page. Argument and result pass as JSON. */
    evaluate: (action, argument) => command(action, argument, false),
    /** `url`, with the query that hands its page to this tab. */
    address: (url) => `${url}?driver=${server.url}/agent`,
    /** Runs an `action` that navigates, and waits for the next page, new or restored. */
    leave(action, argument) {
      void command(action, argument, true);
      return ready();
    },
    goto: (url) => tab.leave((url) => location.assign(url), tab.address(url)),
    reload: () => tab.leave(() => location.reload()),
    back: () => tab.leave(() => history.back()),
    /** Resolves when the page has gone, which ends a request that the server holds open. */
    close() {
      const close = async (url) => {
        self.held = await fetch(url);
        self.close();
      };
      void command(close, `${server.url}/hold`, true);
      return new Promise((resolve) => (onGone = resolve)).then(tab.disconnect);
    },
    disconnect() {
      tab.isConnected = false;
      return server.close();
    },
    isConnected: true,
  };
  await Promise.all([ready(), start(tab.address(url))]);
  return tab;
}

/**
 * Starts one of `BROWSERS`. Resolves to what `openInBrowser` does, and the members below.
 *
 * @example
 * const browser = await drive("firefox");
 * const tab = await browser.newTab(url);
 * await tab.evaluate((selector) => document.querySelector(selector).textContent, "h1");
 * await browser.close();
 */
export async function drive(name) {
  const [tabs, workers, uncaught] = [[], [], []];
  const attach = (url, start) => connect(url, start, (error) => uncaught.push(error));
  const home = await serve((request, response) =>
    response
      .writeHead(200, { "content-type": "text/html" })
      .end('<script>import(new URLSearchParams(location.search).get("driver"))</script>'),
  );
  let browser;
  const opener = await attach(`${home.url}/`, async (url) => {
    browser = await openInBrowser(name, url);
  });
  const keep = (list) => (tab) => (list.push(tab), tab);
  const openByScript = (url) =>
    attach(url, (url) => opener.evaluate((url) => void open(url, "_blank", "noopener"), url));
  // Under Playwright, a tab that closes itself gets no `pagehide`.
  async function openByPlaywright(url) {
    const page = await browser.context.newPage();
    const tab = await attach(url, (url) => page.goto(url, { waitUntil: "commit", timeout: 0 }));
    return Object.assign(tab, { close: () => page.close().then(tab.disconnect) });
  }

  return {
    ...browser,
    /** The errors that no page or worker has caught. */
    uncaught,
    newTab: (url) => (browser.context ? openByPlaywright : openByScript)(url).then(keep(tabs)),
    /** A module worker of `tab`. It has `evaluate`, and ends with its tab. */
    newWorker: (tab, url) =>
      attach(url, (url) =>
        tab.evaluate((url) => void (self.worker = new Worker(url, { type: "module" })), url),
      ).then(keep(workers)),
    async closeTabs() {
      await Promise.all(tabs.splice(0).map((tab) => tab.isConnected && tab.close()));
      await Promise.all(workers.splice(0).map((worker) => worker.disconnect()));
    },
    async close() {
      await browser.close();
      await Promise.all([opener, ...tabs, ...workers].map((tab) => tab.disconnect()));
      await home.close();
    },
  };
}
