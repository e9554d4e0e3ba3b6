// Small files that would cost gigabytes or minutes are refused, under caps on both.
import { gzipSync } from "node:zlib";
import { expectKeys, start, write } from "../../support/command.js";

const env = { NODE_OPTIONS: "--max-old-space-size=128" };
const MANY = 15_000_000;

/** Standard input stays open, so the refusal cannot be waiting for the end of the list. */
async function refusalOf(flags, input) {
  const { child, done } = start(`build - -o out ${flags}`, { env, timeout: 30_000 });
  child.stdin.write(input);
  const { status, stderr } = await done;
  expect(status).toBe(2);
  return stderr;
}

test.each([
  ["brackets", "--format json", () => "[".repeat(MANY), /line 1: .*256 levels of nesting/],
  ["commas", "--format csv", () => ",".repeat(MANY), /line 1: .*16,384 columns/],
  [
    "commas below a header",
    "--column a",
    () => `a,b\n1,2\n${",".repeat(MANY)}\n`,
    /line 3: .*16,384 columns/,
  ],
  ["line ends in a cell", "--column a", () => `a,b\n1,2\n"${"\n".repeat(MANY)}`, /line 3: a quote/],
  ["names on a line", "--format hosts", () => `0.0.0.0${" a".repeat(MANY / 2)}\n`, /16,384 names/],
  [
    "a JSON row that never ends, in an ignored field",
    "--format json --column key",
    () => `{"key": "a", "other": [${'"0123456789abcdef",'.repeat(1_000_000)}`,
    /this row has more than 16,777,216 characters/,
  ],
  ["one JSON string", "--format json", () => `["${"a".repeat(2 * MANY)}`, /16,777,216 characters/],
  [
    "combining marks",
    "--skip-invalid",
    () => `a${"\u0301\u0323".repeat(100_000)}\n`,
    /256 combining marks/,
  ],
])("a small gzip of %s", async (_, flags, content, message) => {
  expect(await refusalOf(flags, gzipSync(content(), { level: 1 }))).toMatch(message);
});

test.each(["--capacity 1e12", "--rate 1e-300"])("%s is refused before any input", async (flag) => {
  expect(await refusalOf(flag, "")).toMatch(/No filter can have/);
});

test("a list at the limits is read", async () => {
  const marked = `a${"\u0301".repeat(256)}`;
  await expectKeys(write("marks.txt", marked), [marked]);
  await expectKeys(
    `${write("wide.csv", `key${",".repeat(16_383)}\na${",".repeat(16_383)}\n`)} --column key`,
    ["a"],
  );
  const deep = `{"key": "a", "more": ${"[".repeat(255)}${"]".repeat(255)}}`;
  await expectKeys(`${write("deep.json", deep)} --column key`, ["a"]);
});
