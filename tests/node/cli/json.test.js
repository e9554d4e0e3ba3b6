import { errorOf, expectKeys, expectRefused, numbered, write } from "../../support/command.js";
import { expectStored } from "./filters.js";

test("strings and numbers are taken as written", async () => {
  const text = String.raw`["a\nb", "\ud83d\ude00\"", "x\ufeffy", "z${"\ufeff"}", 12345678901234567890, 1.50]`;
  const keys = ["a\nb", '😀"', "x\ufeffy", "z\ufeff", "12345678901234567890", "1.50"];
  await expectKeys(write("list.json", text), keys, { rule: "exact" });
});

test.each([
  ["objects", "list.json", '[{"id": 1, "Key": "a"}, {"Key": "b", "more": {"key": "c"}}]', "key"],
  ["JSON Lines", "list.jsonl", '{"key": "a"}\n{"key": "b"}\n', "key"],
  ["an array inside an object", "list.json", '{"version": 1, "keys": ["a", "b"]}', "keys"],
  [
    "an exact name before a loose one",
    "list.jsonl",
    '{"KEY": "x", "key": "a"}{"key": "b", "KEY": true}',
    "key",
  ],
  [
    "an exact name after a loose one that holds no key",
    "list.jsonl",
    '{"KEY": {"x": null}, "key": "a"}{"KEY": true, "key": "b"}',
    "key",
  ],
  ["a row on each line", "list.txt", '["x", "a"]\n["y", "b"]\n', "2 --format json"],
  ["a lone row", "list.jsonl", '["x", ["a", "b"]]\n', "2"],
  ["rows", "list.json", '[[1, "a"], [2, "b"]]', "2"],
])("--column picks from %s", async (_, name, text, column) => {
  expect(await expectKeys(`${write(name, text)} --column ${column}`, ["a", "b"])).toEqual([]);
});

test("a long array on one line is read to its end", async () => {
  const keys = numbered("临时", 20_000);
  const warnings = await expectKeys("-", keys, { input: JSON.stringify(keys) });
  expect(warnings).toEqual([expect.stringMatching(/read as JSON.*--format lines/)]);
});

test("a first password that looks like JSON is not cut down to it", async () => {
  const input = '["a"]\n123456\n';
  await expectRefused("-", /line 2: .*not valid JSON.*--format lines/, input);
  await expectKeys("- --format lines", ['["a"]', "123456"], { input });
});

test.each([
  ["a trailing comma", '[\n"a",\n]', /line 3: "]" is not valid JSON/],
  ["a cut array", '[\n"a",\n"b"', /line 3: the JSON is cut short/],
  ["a cut string", '["a", "b', /cut short/],
  ["objects and no --column", '[\n{"id": 1, "key": "a"}]', /line 2: .*"id", "key".*column/],
  ["a boolean", '["a", true]', /"true" is not a string or a number/],
  ["a field that is an object", '[{"a": 1}, {}]', /"a".*column/],
  ["an empty array", "[]", /no keys/],
])("%s is refused", (_, text, message) => expectRefused(write("list.json", text), message));

test.each([
  ["a boolean", '["a", true, "b"]', "", 1],
  ["a row without the field", '[{"key": "a"}, {"other": "x"}, {"key": "b"}]', "--column key", 1],
  ["a short row", '[[1, "a"], [2], [3, "b"]]', "--column 2", 1],
  [
    "nested values",
    '[{"key": {"key": "x", "y": ["z"]}}, {"key": ["a", ["x"], {"k": "x"}, "b"]}]',
    "--column key",
    3,
  ],
])("--skip-invalid skips and counts %s", async (_, text, flags, skipped) => {
  const args = `${write("list.json", text)} ${flags}`;
  expect((await errorOf(args)).code).toBe("bad-list");
  const { report } = await expectStored(`${args} --skip-invalid`, "text", ["a", "b"]);
  expect(report).toMatchObject({ skipped, skippedBy: { invalid: skipped } });
});
