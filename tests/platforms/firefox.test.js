// Playwright cannot drive a stock Firefox, so the page posts its results back.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { hostPage, ONLY_NO_WASM, POLICIES } from "../package/expected.js";
import { findFirefox } from "../../scripts/programs.js";
import { sampleApp } from "./workspace.js";

const app = sampleApp();

/** Whatever Firefox would fetch on its own goes to the test's server, which has none of it. */
const offline = (port) => ({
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
});

async function reportFrom(policy, preferences) {
  const host = await hostPage(app.cwd, policy);
  const profile = mkdtempSync(join(app.cwd, "profile-"));
  const lines = Object.entries({ ...offline(Number(new URL(host.url).port)), ...preferences }).map(
    ([name, value]) => `user_pref("${name}", ${JSON.stringify(value)});\n`,
  );
  writeFileSync(join(profile, "user.js"), lines.join(""));
  const args = ["--headless", "--no-remote", "--profile", profile, host.page];
  const firefox = spawn(findFirefox(), args, { stdio: "ignore", timeout: 300_000 });
  const ended = once(firefox, "exit");
  try {
    return await Promise.race([host.report, ended.then(() => "Firefox ended with no report")]);
  } finally {
    firefox.kill();
    await ended;
    await host.close();
  }
}

test.each(POLICIES)("a page and its workers under the policy %j", async (policy, expected) => {
  expect(await reportFrom(policy, {})).toEqual(expected);
});

test("a page and its workers with WebAssembly turned off", async () => {
  expect(await reportFrom("", { "javascript.options.wasm": false })).toEqual(ONLY_NO_WASM);
});
