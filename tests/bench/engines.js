// Runs the bundled suite in each engine, and returns its results.
import { execFileSync, spawn } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import { which } from "../../scripts/process.js";
import { launchChromium } from "../support/browser.js";
import { serve, staticFiles } from "../support/server.js";
import { summarize } from "./timing.js";

// Isolation gives the page its finest clock.
const ISOLATED = {
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-embedder-policy": "require-corp",
};

function node(folder, options) {
  const script = `import { runSuite } from "${pathToFileURL(join(folder, "suite.js"))}";
    console.log(JSON.stringify(await runSuite(${JSON.stringify(options)})));`;
  const json = execFileSync(process.execPath, ["--input-type=module", "-e", script]);
  return { version: process.versions.node, results: JSON.parse(json) };
}

/** Serves a page that runs the suite and posts back; `open(url)` resolves to a way to close it. */
async function inPage(folder, options, open) {
  writeFileSync(
    join(folder, "index.html"),
    `<!doctype html><script type="module">
      const version = navigator.userAgent.match(/(?:Chrome|Firefox)\\/(\\d+)/)[1];
      import("./suite.js")
        .then((suite) => suite.runSuite(${JSON.stringify(options)}))
        .then((results) => ({ version, results }), (error) => ({ error: String(error) }))
        .then((report) => fetch("/", { method: "POST", body: JSON.stringify(report) }));
    </script>`,
  );
  const files = staticFiles({ "/": folder }, ISOLATED);
  let deliver;
  const delivered = new Promise((resolve) => (deliver = resolve));
  const server = await serve(async (request, response) => {
    if (request.method !== "POST") return files(request, response);
    deliver(JSON.parse(await text(request)));
    response.end();
  });
  const close = await open(server.url);
  const timer = setTimeout(deliver, 20 * 60_000, { error: "no result after 20 minutes" });
  const report = await delivered;
  clearTimeout(timer);
  await close();
  await server.close();
  if (report.error) throw new Error(report.error);
  return report;
}

/**
 * From the start of the import to a first answer, each time in a new profile. The script is
 * fetched beforehand: its download depends on the network, and its size is reported apart.
 */
async function startUp(folder) {
  writeFileSync(join(folder, "blank.html"), "<!doctype html>");
  const server = await serve(staticFiles({ "/": folder }, ISOLATED));
  const browser = await launchChromium();
  const samples = [];
  for (let i = 0; i < 11; i++) {
    const page = await browser.newPage();
    await page.goto(`${server.url}/blank.html`);
    samples.push(
      await page.evaluate(async () => {
        const script = URL.createObjectURL(await (await fetch("/small.js")).blob());
        await new Promise((resolve) => setTimeout(resolve, 1500)); // until the new page is quiet
        const start = performance.now();
        const { BloomFilter, utf8 } = await import(script);
        const filter = BloomFilter.forCapacity({ capacity: 100_000, falsePositiveRate: 0.01 });
        filter.add(utf8("key"));
        if (!filter.mightContain(utf8("key"))) throw new Error("lost a key");
        return (performance.now() - start) * 1e6;
      }),
    );
    await page.close();
  }
  await browser.close();
  await server.close();
  return summarize(samples);
}

async function chromium(folder, options) {
  const report = await inPage(folder, options, async (url) => {
    const browser = await launchChromium();
    await (await browser.newPage()).goto(url, { waitUntil: "commit" });
    return () => browser.close();
  });
  if (report.results.loading) report.results.loading.start = await startUp(folder);
  return report;
}

function firefox(folder, options) {
  const program = which("firefox-esr", "firefox");
  if (!program) throw new Error("Install Firefox, or leave it out of --engines.");
  return inPage(folder, options, (url) => {
    const profile = mkdtempSync(join(tmpdir(), "bloomery-"));
    writeFileSync(join(profile, "user.js"), 'user_pref("dom.max_script_run_time", 0);\n');
    const args = ["--headless", "--no-remote", "--profile", profile, url];
    const child = spawn(program, args, { stdio: "ignore" });
    const exited = new Promise((resolve) => child.once("exit", resolve));
    return async () => {
      child.kill();
      await exited;
      rmSync(profile, { recursive: true, force: true, maxRetries: 5 });
    };
  });
}

export const engines = { node, chromium, firefox };
