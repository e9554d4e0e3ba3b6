// The packed package in the browsers other than Chromium.
import { ONLY_NO_WASM, POLICIES } from "../support/package/expected.js";
import { reportFrom } from "../support/browsers.js";
import { staticFiles } from "../support/server.js";
import { sampleApp } from "./workspace.js";

const app = sampleApp();

function report(browser, policy, options) {
  const headers = policy ? { "content-security-policy": policy } : {};
  return reportFrom(browser, staticFiles({ "/": app.cwd }, headers), "/page.html", options);
}

describe.each(["firefox", "webkit"])("%s", (browser) => {
  test.each(POLICIES)("a page and its workers under the policy %j", async (policy, expected) => {
    expect(await report(browser, policy)).toEqual(expected);
  });
});

test("firefox: a page and its workers with WebAssembly turned off", async () => {
  const preferences = { "javascript.options.wasm": false };
  expect(await report("firefox", "", { preferences })).toEqual(ONLY_NO_WASM);
});
