// No app here has a setting for the package.
import { copyFileSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { RESULT } from "../support/package/expected.js";
import { launchChromium } from "../support/browser.js";
import { serve, staticFiles } from "../support/server.js";
import { ownTool, sampleApp, tool } from "./workspace.js";

let browser;
beforeAll(async () => (browser = await launchChromium()));
afterAll(() => browser.close());

/** Each of the page's `outputs` must show the query's result, and nothing may throw. */
async function expectResult(url, outputs = ["output"], expected = RESULT) {
  const page = await browser.newPage();
  const failure = new Promise((_, reject) => page.on("pageerror", reject));
  const read = async () => {
    await page.goto(url, { timeout: 0 });
    return Promise.all(outputs.map((output) => page.textContent(output, { timeout: 120_000 })));
  };
  expect(await Promise.race([read(), failure])).toEqual(outputs.map(() => expected));
  await page.close();
}

async function expectResultFrom(folder, base, expected) {
  const server = await serve(staticFiles({ [base]: folder }));
  await expectResult(server.url + base, ["output"], expected).finally(server.close);
}

describe("a plain app", () => {
  const app = sampleApp("bundled");
  const webpack = (entry, folder) =>
    app.run(
      process.execPath,
      "-e",
      `const options = { mode: "production", entry: "${entry}", output: { path: path.resolve("${folder}") } };
      require("webpack")(options, (error, stats) => {
        if (error || stats.hasErrors() || stats.hasWarnings()) throw error ?? String(stats);
      });`,
    );
  function expectScriptWorks(folder, expected) {
    copyFileSync(join(app.cwd, "built.html"), join(app.cwd, folder, "index.html"));
    return expectResultFrom(join(app.cwd, folder), "/", expected);
  }

  test("Vite's dev server", () =>
    app.serving(ownTool("vite"), ["--host", "127.0.0.1", "--strictPort", "--port"], (url) =>
      expectResult(url),
    ));

  test("Vite's build, under a sub-path", async () => {
    await app.run(ownTool("vite"), "build", "--base", "/some/path/", "--outDir", "vite");
    await expectResultFrom(join(app.cwd, "vite"), "/some/path/");
  });

  test("webpack", async () => {
    await webpack("./src/index.js", "webpack");
    await expectScriptWorks("webpack");
  });

  test("webpack leaves the engine out if only utf8 is used", async () => {
    await webpack("./src/keys-only.js", "keys-only");
    expect(readFileSync(join(app.cwd, "keys-only/main.js")).length).toBeLessThan(4000);
  });

  test("webpack gives a hashed name to the file that a buildFilter script wrote", async () => {
    const script = `import { buildFilter } from "bloomery/node";
      await buildFilter(["list.txt"], { kind: "static", keys: "domain", output: "src/list.bloom" });`;
    writeFileSync(join(app.cwd, "list.txt"), "trash.example\n");
    await app.run(process.execPath, "--input-type=module", "-e", script);
    await webpack("./src/asset.js", "asset");
    expect(readdirSync(join(app.cwd, "asset"))).toContainEqual(
      expect.stringMatching(/^[\da-f]{20}\.bloom$/),
    );
    await expectScriptWorks("asset", "1,0");
  });

  test("esbuild", async () => {
    const flags = ["--bundle", "--minify", "--outfile=esbuild/main.js"];
    await app.run(ownTool("esbuild"), "src/index.js", ...flags);
    await expectScriptWorks("esbuild");
  });
});

describe("Next.js", () => {
  const app = sampleApp("next");

  test("a server component, and a client component before and after hydration", async () => {
    await app.run(tool("next"), "build");
    await app.serving(tool("next"), ["start", "--hostname", "127.0.0.1", "--port"], async (url) => {
      expect(await (await fetch(url)).text()).toContain(`id="prerendered">${RESULT}<`);
      await expectResult(url, ["#server", "#client"]);
    });
  });
});
