// Runs one group of the bundled suite in a new process, and returns `{ version, results }`.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { BROWSERS, reportFrom } from "../support/browsers.js";
import { staticFiles } from "../support/server.js";

// Isolation gives the page its finest clock.
export const ISOLATED = {
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-embedder-policy": "require-corp",
};

function node(folder, options) {
  const script = `import { runGroup } from "${pathToFileURL(join(folder, "suite.js"))}";
    console.log(JSON.stringify(await runGroup(${JSON.stringify(options)})));`;
  const json = execFileSync(process.execPath, ["--input-type=module", "-e", script]);
  return { version: process.versions.node, results: JSON.parse(json) };
}

const inBrowser = (name) => async (folder, options) => {
  writeFileSync(
    join(folder, "index.html"),
    `<!doctype html><script type="module">
      // WebKitGTK does not give its own version here.
      const version = navigator.userAgent.match(/(?:Chrome|Firefox)\\/(\\d+)/)?.[1] ?? "";
      import("./suite.js")
        .then((suite) => suite.runGroup(${JSON.stringify(options)}))
        .then((results) => ({ version, results }), (error) => ({ error: String(error) }))
        .then((report) => fetch("/report", { method: "POST", body: JSON.stringify(report) }));
    </script>`,
  );
  const report = await reportFrom(name, staticFiles({ "/": folder }, ISOLATED), "/index.html", {
    timeoutMs: 20 * 60_000,
    preferences: { "dom.max_script_run_time": 0 },
  });
  if (report.error) throw new Error(report.error);
  return report;
};

export const engines = {
  node,
  ...Object.fromEntries(BROWSERS.map((name) => [name, inBrowser(name)])),
};
