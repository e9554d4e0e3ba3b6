import { readdirSync } from "node:fs";
import { join } from "node:path";
import { RESULT } from "../package/expected.js";
import { installTools, sampleApp, tool } from "./workspace.js";

/** The binary itself: the command of Bun's npm package works only after its install script. */
function bun() {
  const builds = join(installTools(), "node_modules/@oven");
  return join(builds, readdirSync(builds).sort()[0], "bin/bun");
}

describe.each(["bloomery", "bloomery/no-wasm"])("%s", (entry) => {
  const app = sampleApp();

  test("in Bun", async () => {
    expect(await app.run(bun(), "--no-install", "print.js", entry)).toBe(RESULT);
  });

  test("in Deno, with no permission", async () => {
    expect(await app.run(tool("deno"), "run", "--cached-only", "print.js", entry)).toBe(RESULT);
  });
});
