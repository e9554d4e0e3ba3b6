// Rules for the Markdown pages. tests/browser/docs runs their samples, and visits the built site.
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { SECTIONS } from "../../../scripts/manual/pages.js";
import { root } from "../../../scripts/process.js";

const read = (path) => readFileSync(join(root, path), "utf8");
const userPages = [...SECTIONS.Recipes, ...SECTIONS.Manual];

test("what a user must read has at most 12,000 words, counted as `wc -w` does", () => {
  const words = ["README.md", ...userPages].flatMap((page) => read(page).match(/\S+/g));
  expect(words.length).toBeLessThanOrEqual(12_000);
});

test("the README links to every recipe and every page of the manual", () => {
  const readme = read("README.md");
  expect(userPages.filter((page) => !readme.includes(`](${page})`))).toEqual([]);
});

test.each([
  ["FilterErrorCode", "ts/common/errors.ts"],
  ["DiagnosticCode", "ts/diagnostics/reporter.ts"],
])("the table of %s has a row for each code", (type, path) => {
  const [comment, declaration] = read(path).split(`export type ${type} =`);
  const codes = declaration.split(";")[0].match(/(?<=\| ")[\w-]+/g);
  expect(comment.match(/(?<=^ \* \| `)[\w-]+/gm).sort()).toEqual(codes.sort());
});

test("every page that the code names exists", () => {
  const folders = ["cpp", "scripts", "tests", "ts", "web-demo"];
  const search = ["grep", "-ohE", String.raw`\bdocs/[a-z/-]+\.(md|py)\b`, "--", ...folders];
  const named = execFileSync("git", search, { cwd: root, encoding: "utf8" }).trim().split("\n");
  expect(named.filter((path) => !existsSync(join(root, path)))).toEqual([]);
});
