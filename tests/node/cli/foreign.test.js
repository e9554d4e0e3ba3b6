// query, verify and inspect with --from, on files that the real producers wrote.
import { FOREIGN_FILES, foreignFile } from "../../support/foreign.js";
import {
  asLines,
  bloomFile,
  numbered,
  refusal,
  report,
  run,
  write,
} from "../../support/command.js";

const guava = foreignFile("guava31-string");
const ids = foreignFile("spark41-stat-int64");
const SERIES = numbered("z8Ao", 376).slice(220); // members of `guava`

/** Saves a file as "filter", and keys as "list". */
function save({ bytes, members }, keys = members) {
  write("filter", bytes);
  write("list", JSON.stringify(keys));
}

/** The report of a verify that must fail. */
async function failure(options) {
  const { status, stdout } = await run(`verify filter list ${options} --json`);
  expect(status).toBe(1);
  return JSON.parse(stdout);
}

// One file for each key type. tests/platforms/producers has the types that no frozen file has.
const TYPED = [...new Map(FOREIGN_FILES.map((file) => [file.keyType, file])).values()];

test.each(TYPED)("query gives the producer's answers for $keyType", async (file) => {
  save(file);
  const members = file.members.filter((key) => /^[^\n\r]*\S[^\n\r]*$/.test(key));
  const { results } = await report(
    `query filter --from ${file.format} --key-type ${file.keyType} --encoding utf-8`,
    asLines([...file.outsiders, ...members]),
  );
  const maybe = results.flatMap(({ answer }, i) => (answer === "maybe" ? [i] : []));
  expect(maybe).toEqual([...file.maybe, ...members.map((_, i) => 2000 + i)]);
});

test.each(TYPED)("verify catches a wrong key type, and names $keyType", async (file) => {
  save(file);
  const wrong = file.keyType === "string" ? "--key-type utf16" : "";
  const { suggested, advice } = await failure(`--from ${file.format} ${wrong}`);
  expect(suggested).toEqual({ keyType: file.keyType, keyRule: "exact" });
  const [, options] = /^Pass (.*?), which finds (\d+) of \2 keys tried\. In a page, /.exec(advice);
  expect(await report(`verify filter list --from ${file.format} ${options}`)).toMatchObject({
    ok: true,
    missing: 0,
  });
});

describe("verify", () => {
  test("names the key rule that would work", async () => {
    save(guava, [...SERIES.slice(0, 100), ...SERIES.slice(100).map((key) => ` ${key}`)]);
    const { stdout } = await run("verify filter list --from guava");
    expect(stdout).toMatch(/^checksum +none/m);
    expect(stdout).toMatch(/^advice +Pass --key-type string --keys text, which finds 156 of 156/m);
    expect(await report("verify filter list --from guava --keys text")).toMatchObject({ ok: true });
  });

  test("names the key type even if the list is newer than the file", async () => {
    save(ids, [...ids.members, ...ids.outsiders.slice(0, 500)]);
    expect((await failure("--from spark")).suggested.keyType).toBe("int64");
  });

  test("does not trust a match of one key, however often it is listed", async () => {
    save(ids, Array(50).fill("127"));
    const { suggested, advice } = await failure("--from spark");
    expect([suggested, advice]).toEqual([undefined, expect.stringContaining("may be chance")]);
  });

  test.each([
    ["another list", numbered("other", 50_000), /^No other key type/],
    ["a newer list", [...SERIES, ...numbered("new", 30)], /list may be newer/],
    ["another charset", [...SERIES, ...numbered("é", 30)], /not ASCII.*UTF-8/],
  ])("suggests no encoding for %s", async (_, keys, message) => {
    save(guava, keys);
    const { suggested, advice } = await failure("--from guava");
    expect([suggested, advice]).toEqual([undefined, expect.stringMatching(message)]);
  });

  test("catches cleared bits, which only a list can show", async () => {
    save({ bytes: guava.bytes.slice().fill(0, 50, 58) }, SERIES);
    expect((await failure("--from guava")).advice).toMatch(/damaged/);
    expect((await report("verify filter --from guava")).warnings).toEqual([
      expect.stringContaining("Without a LIST"),
    ]);
  });

  test("fails a full filter, which would pass any key type", async () => {
    save({ bytes: guava.bytes.slice().fill(255, 6) }, SERIES);
    expect(await failure("--from guava --key-type utf16")).toMatchObject({
      missing: 0,
      overloaded: true,
    });
  });

  test("skips entries that are not integers only if told to", async () => {
    save(ids, ["id", ...ids.members]);
    expect((await failure("--from spark --key-type int64")).missing).toBe(1);
    const options = "--from spark --key-type int64 --skip-invalid";
    expect(await report(`verify filter list ${options}`)).toMatchObject({ ok: true, skipped: 1 });
  });

  test("fails a file that is cut short", async () => {
    save({ bytes: guava.bytes.subarray(0, -1) }, SERIES);
    expect(await failure("--from guava")).toMatchObject({ intact: false, code: "truncated" });
  });
});

test("an integer key may have spaces and a sign; other text is absent, with a warning", async () => {
  save(ids);
  const keys = [
    " +127 ",
    "0128",
    "18446744073709551615",
    "1e3",
    "18446744073709551616",
    "0x7f",
    "",
  ];
  const args = ["query", "filter", "--from", "spark", "--key-type", "int64", ...keys];
  expect(await report(args)).toMatchObject({
    results: keys.map((key, i) => ({ key, answer: i < 3 ? "maybe" : "absent" })),
    warnings: [expect.stringContaining('"1e3" is not an integer of 64 bits')],
  });
});

test("inspect shows the shape and the load", async () => {
  const file = foreignFile("guava31-strategy0-string");
  save(file);
  const fields = await report("inspect filter --from guava");
  expect(fields).toMatchObject({
    kind: "foreign",
    format: "guava",
    version: 0,
    fileBytes: 230,
    byteSize: 224,
    bitCount: 1792,
    hashCount: 4,
    overloaded: false,
  });
  expect(fields.estimatedCount / file.members.length).toBeCloseTo(1, 1);
  expect(fields.expectedRate).toBeCloseTo(file.maybe.length / 2000, 1);
  expect((await run("inspect - --from guava", file.bytes)).stdout).toMatch(/^strategy +0$/m);
});

test.each([
  ["inspect filter", /^bloomery: filter: .*pass --from guava/],
  ["query filter a --from go", /pass --from guava/],
  ["inspect own --from spark", /leave out --from/],
  ["inspect json --from go", /JSON.*WriteTo/],
  ["inspect filter --from java", /--from must be guava, spark or go/],
  ["query own a --keys text", /--keys needs --from/],
  ["query filter 1 --from guava --key-type long", /--key-type must be string, utf16, int32/],
  ["query filter 1 --from guava --key-type int64 --keys hex", /is for --key-type string/],
])("bloomery %s is refused", async (args, message) => {
  save(guava);
  write("own", bloomFile(["a"]));
  write("json", foreignFile("go-json-string").bytes);
  expect(await refusal(args)).toMatch(message);
});
