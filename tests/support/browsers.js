// Opens a page in the machine's Chromium, Firefox or WebKit. Playwright can drive only the first,
// so the page either posts its result (`reportFrom`) or takes commands (driver.js).
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { chromium } from "playwright-core";
import { findChromium, findFirefox, findWebKit } from "../../scripts/programs.js";
import { serve } from "./server.js";

export const BROWSERS = ["chromium", "firefox", "webkit"];

function need(path, name) {
  if (path) return path;
  throw new Error(`Install ${name}, or set ${name.toUpperCase()} to its path.`);
}

/** Runs a program in a process group of its own, so that `close` ends its children too. */
function start(program, args, env) {
  const child = spawn(program, args, {
    stdio: "ignore",
    detached: true,
    env: { ...process.env, ...env },
  });
  const ended = once(child, "exit");
  const kill = () => {
    try {
      process.kill(-child.pid, "SIGTERM");
    } catch (error) {
      if (error.code !== "ESRCH") throw error;
    }
  };
  process.on("exit", kill);
  return {
    ended,
    async close() {
      process.off("exit", kill);
      kill();
      await ended;
    },
  };
}

const LAUNCHERS = {
  async chromium(url, profile) {
    const context = await chromium.launchPersistentContext(profile, {
      executablePath: need(findChromium(), "Chromium"),
      args: ["--disable-quic"],
      ignoreDefaultArgs: ["--disable-back-forward-cache"],
    });
    const ended = new Promise((resolve) => context.on("close", resolve));
    await context.pages()[0].goto(url, { waitUntil: "commit", timeout: 0 });
    return { context, ended, close: () => context.close() };
  },

  async firefox(url, profile, preferences) {
    const program = need(findFirefox(), "Firefox");
    // Whatever Firefox would fetch on its own goes to this server, which has none of it.
    const proxy = await serve((request, response) => response.writeHead(404).end());
    const port = Number(new URL(proxy.url).port);
    const lines = Object.entries({
      "network.proxy.type": 1,
      "network.proxy.http": "127.0.0.1",
      "network.proxy.http_port": port,
      "network.proxy.ssl": "127.0.0.1",
      "network.proxy.ssl_port": port,
      "network.proxy.allow_bypass": false,
      "network.proxy.failover_direct": false,
      "network.captive-portal-service.enabled": false,
      "network.connectivity-service.enabled": false,
      "network.dns.disablePrefetch": true,
      "network.trr.mode": 5,
      "datareporting.policy.dataSubmissionEnabled": false,
      "datareporting.healthreport.uploadEnabled": false,
      // Pages may open and close tabs, go back with no click, and run timers in the background.
      "dom.disable_open_during_load": false,
      "dom.allow_scripts_to_close_windows": true,
      "browser.navigation.requireUserInteraction": false,
      "dom.min_background_timeout_value": 4,
      "dom.min_background_timeout_value_without_budget_throttling": 4,
      "dom.timeout.enable_budget_timer_throttling": false,
      ...preferences,
    }).map(([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`);
    writeFileSync(join(profile, "user.js"), lines.join(""));
    const { ended, close } = start(program, [
      "--headless",
      "--no-remote",
      "--profile",
      profile,
      url,
    ]);
    return { ended, close: () => close().finally(proxy.close) };
  },

  webkit(url, profile) {
    const popups = "--javascript-can-open-windows-automatically=true";
    return start("xvfb-run", ["-a", need(findWebKit(), "WebKit"), popups, url], {
      HOME: profile,
      TMPDIR: profile,
      XDG_CACHE_HOME: undefined,
      XDG_CONFIG_HOME: undefined,
      XDG_DATA_HOME: undefined,
      WEBKIT_DISABLE_COMPOSITING_MODE: "1",
    });
  },
};

/**
 * Starts one of `BROWSERS` on `url`, with a new profile on disk. `preferences` are Firefox's.
 * Resolves to `{ profile, ended, close }`, and for Chromium also Playwright's `context`.
 */
export async function openInBrowser(name, url, { preferences } = {}) {
  const profile = mkdtempSync(join(tmpdir(), `bloomery-${name}-`));
  const browser = await LAUNCHERS[name](url, profile, preferences);
  const remove = () => rmSync(profile, { recursive: true, force: true, maxRetries: 20 });
  return { ...browser, profile, close: () => browser.close().finally(remove) };
}

/**
 * Serves `handler`, opens `path` in a browser, and resolves to the JSON that the page posts:
 * `fetch("/report", { method: "POST", body: JSON.stringify(result) })`.
 *
 * @example await reportFrom("webkit", staticFiles({ "/": folder }), "/page.html");
 */
export async function reportFrom(name, handler, path = "/", options = {}) {
  let received;
  const report = new Promise((resolve) => (received = resolve));
  const server = await serve((request, response) => {
    if (request.url !== "/report") return handler(request, response);
    received(json(request).finally(() => response.end()));
  });
  const { timeoutMs = 300_000 } = options;
  let browser, timer;
  try {
    browser = await openInBrowser(name, server.url + path, options);
    const failure = new Promise((_, reject) => {
      const fail = (why) => reject(new Error(`${name} ${why} with no report from ${path}`));
      timer = setTimeout(fail, timeoutMs, `ran for ${timeoutMs} ms`);
      browser.ended.then(() => fail("ended"), reject);
    });
    return await Promise.race([report, failure]);
  } finally {
    clearTimeout(timer);
    await browser?.close();
    await server.close();
  }
}
