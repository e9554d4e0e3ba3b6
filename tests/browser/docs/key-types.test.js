// The table of key types in docs/foreign.md gives expressions for readers to copy.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { int64Key, utf8 } from "bloomery/foreign";
import xxhash from "xxhash-wasm";
import { root } from "../../../scripts/process.js";
import { ENCODERS } from "../../support/foreign-keys.js";

const page = readFileSync(join(root, "docs/foreign.md"), "utf8");
const { h64Raw } = await xxhash();

test.each(Object.keys(ENCODERS))("the expression for %s makes the producer's key", (type) => {
  const row = page.split("\n").find((line) => line.startsWith(`| \`${type}\` `));
  const [, expression] = /`(.*?)`/.exec(row.split("|").at(-2));
  const keyOf = new Function("utf8", "int64Key", "h64Raw", "text", "id", `return ${expression}`);
  const [text, id] = ["renée😀", -1_234_567_890];
  expect([...keyOf(utf8, int64Key, h64Raw, text, id)]).toEqual([
    ...ENCODERS[type](type.includes("int") ? String(id) : text),
  ]);
});
