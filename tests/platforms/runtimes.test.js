import { readdirSync } from "node:fs";
import { join } from "node:path";
import { RESULT } from "../support/package/expected.js";
import { installTools, sampleApp, tool } from "./workspace.js";

/** The binary itself: the command of Bun's npm package works only after its install script. */
function bun() {
  const builds = join(installTools(), "node_modules/@oven");
  return join(builds, readdirSync(builds).sort()[0], "bin/bun");
}

describe.each(["bloomery", "bloomery/no-wasm"])("%s", (entry) => {
  const app = sampleApp("runtimes");
  const programs = ["print.js", "print-query.js"];

  test.each(programs)("%s in Bun", async (program) => {
    expect(await app.run(bun(), "--no-install", program, entry)).toBe(RESULT);
  });

  test.each(programs)("%s in Deno, with no permission", async (program) => {
    expect(await app.run(tool("deno"), "run", "--cached-only", program, entry)).toBe(RESULT);
  });
});
