// Installs the locked development dependencies, unless they are there already.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { npm, root, task } from "./process.js";

await task(() => {
  const lock = readFileSync(join(root, "package-lock.json"));
  const wanted = createHash("sha256").update(lock).digest("hex");
  const marker = join(root, "node_modules", ".installed-lock");
  if (existsSync(marker) && readFileSync(marker, "utf8") === wanted) return;
  console.error("Installing the development dependencies");
  npm(["ci", "--ignore-scripts", "--include=dev"], { cwd: root });
  writeFileSync(marker, wanted);
});
