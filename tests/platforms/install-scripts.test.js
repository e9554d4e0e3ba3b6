import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { createProject } from "../support/package/install.js";

test("installing the tarball needs no script, draws no warning, and brings no other package", async () => {
  const cwd = await createProject();
  try {
    const { scripts } = JSON.parse(readFileSync(join(cwd, "node_modules/bloomery/package.json")));
    expect(
      Object.keys(scripts).filter((name) => /^(prepare|(pre|post)?install)$/.test(name)),
    ).toEqual([]);
    rmSync(join(cwd, "node_modules"), { recursive: true });
    const flags = ["--offline", "--no-audit", "--no-fund", "--loglevel=warn"];
    const { status, stderr } = spawnSync("npm", ["install", ...flags], { cwd, encoding: "utf8" });
    expect([status, stderr]).toEqual([0, expect.not.stringContaining("script")]);
    expect(readdirSync(join(cwd, "node_modules")).filter((name) => name[0] !== ".")).toEqual([
      "bloomery",
    ]);
  } finally {
    rmSync(cwd, { recursive: true });
  }
});
