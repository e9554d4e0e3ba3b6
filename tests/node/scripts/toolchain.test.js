// The build's search for its tools, with small scripts in place of the real programs.
import { execFile } from "node:child_process";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { root } from "../../../scripts/process.js";

let folder;
beforeEach(() => (folder = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "bloomery-tools-")))));
afterEach(() => fs.rmSync(folder, { recursive: true }));

const cacheEntries = () => fs.readdirSync(join(folder, "cache")).sort();

function fake(name, script) {
  const text = `#!/bin/sh\nPATH='${process.env.PATH}'\n${script}\n`;
  fs.writeFileSync(join(folder, name), text, { mode: 0o755 });
}

async function evaluate(module, expression) {
  const source = `import fs from "node:fs"; import * as scripts from "./scripts/${module}.js";
    console.log(${expression});`;
  const env = { PATH: folder, BLOOMERY_CACHE: join(folder, "cache") };
  const args = ["--input-type=module", "-e", source];
  return (await promisify(execFile)(process.execPath, args, { cwd: root, env })).stdout.trim();
}

describe("the cache", () => {
  test("gives two installs at once the same whole folder", async () => {
    // Each install waits, half done, until the other has begun.
    const install = (own, other) => `scripts.cached("tool", (path) => {
      fs.mkdirSync(path);
      fs.writeFileSync(path + "/first", "${own}");
      fs.writeFileSync("${folder}/${own}", "");
      while (!fs.existsSync("${folder}/${other}"));
      fs.writeFileSync(path + "/second", "${own}");
    })`;
    const [a, b] = await Promise.all(
      [install("a", "b"), install("b", "a")].map((code) => evaluate("cache", code)),
    );
    expect(b).toBe(a);
    const [first, second] = ["first", "second"].map((name) => fs.readFileSync(join(a, name)));
    expect(second).toEqual(first);
    expect(cacheEntries()).toHaveLength(2);
  });

  test("recovers from a killed install, and removes it a day later", async () => {
    const killed = `scripts.cached("tool", (path) => (fs.mkdirSync(path), process.exit(1)))`;
    await expect(evaluate("cache", killed)).rejects.toThrow();
    const [abandoned] = cacheEntries();
    fs.utimesSync(join(folder, "cache", abandoned), 0, 0);
    const path = await evaluate("cache", `scripts.cached("tool", fs.mkdirSync)`);
    expect(fs.existsSync(join(path, ".finished"))).toBe(true);
    expect(cacheEntries()).not.toContain(abandoned);
  });
});

describe("Emscripten", () => {
  const find = () => evaluate("emscripten", "scripts.findEmscripten().emcmake");

  test.each([
    ["4.0.9", true],
    ["4.0.10", true],
    ["10.1.0-git", true],
    ["4.0.8", false],
    ["3.1.74", false],
  ])("%s on the PATH is taken: %s", async (version, isTaken) => {
    fake("em++", `echo ${version}`);
    fake("micromamba", 'mkdir "$4"');
    expect((await find()) === join(folder, "emcmake")).toBe(isTaken);
  });

  test("comes from emsdk if conda fails", async () => {
    fake("micromamba", 'mkdir "$4"; exit 1');
    fake("emsdk", "");
    fake("git", `mkdir "$6" && cp ${folder}/emsdk "$6"`);
    expect(await find()).toMatch(/emsdk-[^/]+\/upstream\/emscripten\/emcmake$/);
    expect(cacheEntries().filter((name) => !name.startsWith("emsdk"))).toEqual([]);
  });
});
