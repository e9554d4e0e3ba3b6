import { rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { root } from "../../scripts/process.js";
import { samplesOf } from "../support/samples.js";
import { RESULT } from "../support/package/expected.js";
import { createProject, execute } from "../support/package/install.js";

// npm clones the last commit and compiles the core there, so changes not yet committed play no part.
test("a git URL installs, builds, and runs the README's first example", async () => {
  const cwd = await createProject({ source: `git+${pathToFileURL(root)}` });
  try {
    const { code } = samplesOf(join(root, "README.md")).find(({ runner }) => runner === "node");
    await execute(process.execPath, ["--input-type=module", "-e", code], { cwd });
    expect(await execute(process.execPath, ["print.js"], { cwd })).toBe(RESULT);
  } finally {
    rmSync(cwd, { recursive: true });
  }
}, 1_800_000);
