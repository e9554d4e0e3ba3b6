// node tests/released/record.js RELEASE CHECKOUT: records the programs that have no record yet.
import { existsSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { folderOf, observe, programsOf } from "./programs.js";

const [release, checkout] = process.argv.slice(2);
if (!checkout) throw new Error("Give the release's number, and a built checkout of it.");

for (const name of programsOf(release)) {
  const path = join(folderOf(release), `${name}-observed.json`);
  if (existsSync(path)) continue;
  const lines = Object.entries(await observe(release, name, resolve(checkout))).map(
    ([step, seen]) => `${JSON.stringify(step)}: ${JSON.stringify(seen)}`,
  );
  writeFileSync(path, `{\n${lines.join(",\n")}\n}\n`);
}
