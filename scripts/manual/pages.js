// The Markdown pages of the site, in the order of its menu. The README is the first page.
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { root } from "../process.js";

const MANUAL = [
  "choosing",
  "lists",
  "updates",
  "storage",
  "shards",
  "foreign",
  "compatibility",
  "troubleshooting",
];

/** @param {string} folder */
const pagesIn = (folder) =>
  readdirSync(join(root, folder))
    .filter((name) => name.endsWith(".md"))
    .sort()
    .map((name) => `${folder}/${name}`);

/** The paths of each section's pages, from the repository's root. */
export const SECTIONS = {
  Recipes: pagesIn("docs/recipes"),
  Manual: [...new Set([...MANUAL.map((name) => `docs/${name}.md`), ...pagesIn("docs")])],
  Internals: [...pagesIn("docs/internals"), "CONTRIBUTING.md"],
};
