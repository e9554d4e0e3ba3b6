// Skipping a build step whose inputs have not changed.
import { createHash } from "node:crypto";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, relative } from "node:path";
import { root } from "./process.js";

/**
 * The files at or under `path`, but for those in `skipped`.
 * @param {string} path
 * @param {string[]} skipped
 * @returns {string[]}
 */
function filesAt(path, skipped) {
  if (skipped.includes(path)) return [];
  if (!statSync(path).isDirectory()) return [path];
  return readdirSync(path)
    .filter((name) => name !== "node_modules")
    .sort()
    .flatMap((name) => filesAt(join(path, name), skipped));
}

/**
 * Runs `step`, unless it last finished with the same inputs and its outputs are as it left them.
 * @param {string} name
 * @param {{ inputs: string[], outputs: string[] }} paths Files or folders, from the root.
 * @param {() => unknown} step
 */
export async function unlessFresh(name, paths, step) {
  const outputs = paths.outputs.map((path) => join(root, path));
  const inputs = paths.inputs.map((path) => join(root, path));
  /** @type {(list: string[], skipped: string[]) => string} */
  const digest = (list, skipped) => {
    const hash = createHash("sha256");
    for (const file of list.filter(existsSync).flatMap((path) => filesAt(path, skipped))) {
      hash.update(relative(root, file)).update(readFileSync(file));
    }
    return hash.digest("hex");
  };
  const marker = join(root, "build", `${name}.fresh`);
  const before = digest(inputs, outputs);
  if (existsSync(marker) && readFileSync(marker, "utf8") === before + digest(outputs, [])) return;

  console.error(`Building ${name}`);
  rmSync(marker, { force: true });
  await step();
  mkdirSync(dirname(marker), { recursive: true });
  writeFileSync(marker, before + digest(outputs, []));
}
