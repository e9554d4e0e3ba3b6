import { seeded } from "../../support/random.js";
import { asLines, expectKeys, write } from "../../support/command.js";

const CHARACTERS = [..."aB7 \t,;|:\"'\\#[]{}=/\x1b\u00a0\u0308\u2028\ufeff\ufffdé临😀"];
const random = seeded(4);
const below = (limit) => Math.floor(random() * limit);
const randomKey = () =>
  Array.from({ length: 1 + below(12) }, () => CHARACTERS[below(CHARACTERS.length)]).join("");
const KEYS = [...new Set(["first", ...Array.from({ length: 15_000 }, randomKey)])];

const cell = (text) => (/[",]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);

test.each([
  ["list.txt", "--format lines", asLines(KEYS)],
  ["list.json", "", JSON.stringify(KEYS)],
  [
    "list.csv",
    "--column key",
    `note,key\r\n${KEYS.map((key) => `${cell(randomKey())},${cell(key)}\r\n`).join("")}`,
  ],
  ["lone.csv", "--column key", asLines(["key", ...KEYS.map(cell)])],
])("random keys of awkward characters come through %s unchanged", (name, flags, text) =>
  expectKeys(`${write(name, text)} ${flags}`, KEYS, { rule: "exact" }),
);
