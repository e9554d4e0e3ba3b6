// The package as its users get it: packed, and installed into a folder outside the checkout.
import { execFile } from "node:child_process";
import { cpSync, mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { root } from "../../../scripts/process.js";

/** Resolves to what a program prints; rejects with all of its output if it fails. */
export async function execute(program, args, options) {
  try {
    return (await promisify(execFile)(program, args, options)).stdout.trim();
  } catch (cause) {
    throw new Error(`${cause.message}\n${cause.stdout}`, { cause });
  }
}

/** Packs dist/ as it stands into `folder`, and resolves to the tarball's path. */
async function pack(folder) {
  const flags = ["--ignore-scripts", "--pack-destination", folder];
  return join(folder, await execute("npm", ["pack", "--silent", ...flags], { cwd: root }));
}

/**
 * A new project with the files of app/ and the package, which is packed unless `source` says where
 * it comes from. Resolves to the project's folder.
 */
export async function createProject({ parent = tmpdir(), source } = {}) {
  const cwd = mkdtempSync(join(parent, "bloomery-user-"));
  writeFileSync(join(cwd, "package.json"), '{ "private": true, "type": "module" }');
  const flags = ["--no-audit", "--no-fund", "--prefer-offline", "--no-package-lock"];
  await execute("npm", ["install", ...flags, source ?? (await pack(cwd))], { cwd });
  cpSync(join(root, "tests/support/package/app"), cwd, { recursive: true });
  return cwd;
}
