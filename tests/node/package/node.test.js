import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { foreignFile } from "../../support/foreign.js";
import { RESULT } from "../../support/package/expected.js";
import { createProject, execute } from "../../support/package/install.js";

let cwd;
beforeAll(async () => (cwd = await createProject()));
afterAll(() => rmSync(cwd, { recursive: true }));

const node = (...args) => execute(process.execPath, args, { cwd });
// As in Node before 20.19, which cannot require an ES module.
const NO_REQUIRE_ESM = process.features.require_module ? ["--no-experimental-require-module"] : [];

describe("the tarball", () => {
  test("holds every file that package.json names, and needs nothing else", () => {
    const installed = join(cwd, "node_modules/bloomery");
    const text = readFileSync(join(installed, "package.json"), "utf8");
    const named = text.match(/(?<=")(\.\/)?dist\/[^"]+/g).map((path) => join(path));
    expect(readdirSync(installed, { recursive: true })).toEqual(
      expect.arrayContaining([
        ...named,
        "LICENSE",
        "dist/NOTICES.txt",
        "docs/internals/bloomery.py",
      ]),
    );
    const packages = readdirSync(join(cwd, "node_modules")).filter((name) => name[0] !== ".");
    expect(packages).toEqual(["bloomery"]);
  });

  test("installs the command", async () => {
    const command = (...args) => execute(join(cwd, "node_modules/.bin/bloomery"), args, { cwd });
    writeFileSync(join(cwd, "list.txt"), "a\nb\n");
    await command("build", "list.txt", "-o", "list.bloom");
    expect(await command("query", "list.bloom", "a", "c")).toBe("maybe\ta\nabsent\tc");
  });
});

describe.each(["bloomery", "bloomery/no-wasm"])("%s", (entry) => {
  test("answers when imported, with eval forbidden", async () => {
    const printed = await node("--disallow-code-generation-from-strings", "print.js", entry);
    expect(printed).toMatch(/^(true false [\d.]+(; |$)){3}$/);
    expect(printed).toBe(RESULT);
  });

  test("answers when required", async () => {
    const script = `const entry = require("${entry}");
      import("./query.js").then(({ query }) => console.log(query(entry)));`;
    expect(await node(...NO_REQUIRE_ESM, "-e", script)).toBe(RESULT);
  });

  test("has a foreign entry, which shares its FilterError, imported or required", async () => {
    const { path } = foreignFile("guava31-string");
    const script = `const file = require("node:fs").readFileSync(${JSON.stringify(path)});
      import("${entry}/foreign").then((imported) => {
        for (const { asText, FilterError, loadForeignFilter } of [imported, require("${entry}/foreign")]) {
          const { mightContainMany } = asText(loadForeignFilter(file, { format: "guava" }));
          console.log(...mightContainMany(["z8Ao-220", "outsider"]), FilterError === require("${entry}").FilterError);
        }
      });`;
    expect(await node(...NO_REQUIRE_ESM, "-e", script)).toBe("1 0 true\n1 0 true");
  });

  test("is one engine and one FilterError, imported or required, with its storage", async () => {
    const script = `const required = require("${entry}");
      const shape = { bitCount: 8, hashCount: 1 };
      (async () => {
        const imported = await import("${entry}");
        const failures = await Promise.all(
          [require("${entry}/storage"), await import("${entry}/storage")].map((storage) =>
            storage.openFilter("x", () => new imported.CountingBloomFilter(shape)).catch((e) => e)));
        console.log(JSON.stringify({
          differ: Object.keys({ ...required, ...imported }).filter((k) => required[k] !== imported[k]),
          equal: new imported.BloomFilter(shape).equals(new required.BloomFilter(shape)),
          storage: failures.map((error) => error instanceof imported.FilterError && error.code),
        }));
      })();`;
    expect(JSON.parse(await node(...NO_REQUIRE_ESM, "-e", script))).toEqual({
      differ: [],
      equal: true,
      storage: ["wrong-kind", "wrong-kind"],
    });
  });
});

describe("without WebAssembly", () => {
  const flags = [["--jitless"]];
  // V8 has no SIMD on an x86 processor without SSE4.1, and no flag to turn it off on others.
  if (process.arch === "x64") flags.push(["--no-enable-sse4-1"]);

  test.each(flags)("under %s only no-wasm works, and the error says so", async (flag) => {
    expect(await node(flag, "print.js", "bloomery/no-wasm")).toBe(RESULT);
    const script = `try { require("bloomery").plan({ capacity: 1, falsePositiveRate: 0.1 }); }
      catch (error) { console.log(error.code, error.message); }`;
    expect(await node(flag, "-e", script)).toMatch(/^engine-unavailable .*"bloomery\/no-wasm"/);
  });
});

test("importing starts no engine, and leaves nothing behind", async () => {
  const script = `
    const touched = new Set();
    for (const name of ["WebAssembly", "FinalizationRegistry", "setTimeout", "setInterval", "indexedDB"]) {
      const value = globalThis[name];
      Object.defineProperty(globalThis, name, { get: () => (touched.add(name), value) });
    }
    const state = () => [globalThis, Symbol].map((o) => Reflect.ownKeys(o).length) + process.eventNames();
    const before = state();
    const buffers = process.memoryUsage().arrayBuffers;
    for (const entry of ["", "/storage", "/no-wasm", "/no-wasm/storage"]) require("bloomery" + entry);
    const report = {
      touched: [...touched],
      sameState: state() === before,
      hasHeap: process.memoryUsage().arrayBuffers - buffers > 2 ** 20,
    };
    require("bloomery").plan({ capacity: 1, falsePositiveRate: 0.1 });
    console.log(JSON.stringify({ ...report, startsOnUse: touched.has("WebAssembly") }));`;
  expect(JSON.parse(await node("-e", script))).toEqual({
    touched: [],
    sameState: true,
    hasHeap: false,
    startsOnUse: true,
  });
});

describe("a browser bundle", () => {
  async function bundle(contents) {
    const options = { bundle: true, minify: true, write: false, metafile: true, format: "esm" };
    const stdin = { contents, resolveDir: cwd };
    const { outputFiles, metafile } = await build({ stdin, absWorkingDir: cwd, ...options });
    const files = Object.keys(metafile.inputs).filter((path) => path !== "<stdin>");
    return { text: outputFiles[0].text, files: files.map((path) => path.split("/").pop()).sort() };
  }

  test.each(["utf8", "textKey", "FilterError"])("of %s alone has no engine", async (name) => {
    const { text } = await bundle(`export { ${name} } from "bloomery";`);
    expect(text).not.toContain("WebAssembly");
    expect(text.length).toBeLessThan(4000);
  });

  test("of everything has one engine, and nothing of the command or of Node", async () => {
    const { text, files } = await bundle(`export * from "bloomery";
      export * from "bloomery/storage";
      globalThis.required = require("bloomery");`);
    expect(files).toEqual([
      "index.js",
      "key-batch.js",
      "network.js",
      "prefilter.js",
      "remote.js",
      "shared.js",
      "storage.js",
    ]);
    expect(text).toContain("WebAssembly");
    expect(text).not.toMatch(/node:|process\.|--rate/);
  });
});
