// Copies the table of entries into package.json.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { manifestFields } from "./entries.js";
import { root } from "./process.js";

const path = join(root, "package.json");
const manifest = { ...JSON.parse(readFileSync(path, "utf8")), ...manifestFields() };
writeFileSync(path, JSON.stringify(manifest, null, 2) + "\n");
