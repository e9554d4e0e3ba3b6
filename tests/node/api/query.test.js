// bloomery/query against the main entry.
import { readdirSync } from "node:fs";
import { gzipSync } from "node:zlib";
import * as main from "bloomery";
import * as query from "bloomery/query";
import { seeds } from "../../support/fuzz-seeds.js";
import { seeded } from "../../support/random.js";
import { serve } from "../../support/server.js";
import { perBuild } from "../../support/per-build.js";
import { outcome, thrown } from "../../support/errors.js";
import { edit } from "../../support/files.js";
import { FIXTURES, readBytes } from "../../support/fixtures.js";
import {
  fromLaterReleases,
  IMPOSSIBLE,
  MAKERS,
  withEveryEnd,
  withImpossibleHeaders,
} from "../../support/hand-made.js";
import { hex, matches, named, numbered } from "../../support/keys.js";
import { KINDS, make } from "../../support/kinds.js";

const SHARED = ["bloom", "static", "blocked", "patchable"];
const keys = main.KeyBatch.from([
  ...named("member", 20),
  ...named("key", 20),
  ...named("probe", 40),
]);

/** All that an entry says of a file: the code of its error, or its fields and answers. */
function verdict(entry, file) {
  let filter;
  const result = outcome(() => (filter = entry.deserialize(file)));
  if (!filter) return result;
  const { kind, keyRule, stamp, byteSize } = filter;
  const answers = hex(filter.mightContainMany(keys));
  filter.dispose();
  return { kind, keyRule, stamp, byteSize, answers };
}

/** Returns the outcomes that came up. */
function expectAgreement(files) {
  const verdicts = files.map((file) => verdict(main, file));
  expect(files.map((file) => verdict(query, file))).toEqual(verdicts);
  return [...new Set(verdicts.map((each) => each.kind ?? each))].sort();
}

const isShared = (file) => SHARED.includes(KINDS[file[10] - 1]);

describe("both engines agree on", () => {
  test("every frozen file", () => {
    const names = readdirSync(new URL("v1", FIXTURES)).filter((name) => name.endsWith(".bloom"));
    const files = names.map((name) => readBytes(`v1/${name}`)).filter(isShared);
    expect(expectAgreement(files)).toEqual(SHARED.toSorted());
  });

  test.each(SHARED)("every hand-made %s file", (kind) => {
    const file = MAKERS[kind]();
    const files = [
      ...[fromLaterReleases, withImpossibleHeaders, withEveryEnd].flatMap((vary) => vary(file)),
      ...IMPOSSIBLE[kind].map((fields) => MAKERS[kind](fields)),
    ];
    expect(expectAgreement(files)).toEqual([kind, "corrupt", "unsupported-version"].sort());
  });

  test.each(SHARED)("every damaged %s file", (kind) => {
    const options = { hash: "xxh64", capacity: 4, falsePositiveRate: 0.1 };
    const file = make(kind, options, named("key", 6)).serialize({ asOf: 5 });
    const step = perBuild(1, 3);
    const flipped = Array.from({ length: Math.floor((8 * file.length) / step) }, (_, i) => {
      const [at, bit] = [(step * i) >> 3, (step * i) % 8];
      return file.with(at, file[at] ^ (1 << bit));
    });
    const cut = Array.from(file, (_, length) => file.subarray(0, length));
    const others = [Uint8Array.of(...file, 0), gzipSync(file), readBytes("v1/delta.patch")];
    expect(expectAgreement([...flipped, ...cut, ...others, main.utf8("<html>")])).toEqual([
      "corrupt",
      "not-a-filter",
      "truncated",
      "unsupported-version",
    ]);
  });

  test("every fuzz seed, and each with bytes rewritten under a right checksum", () => {
    const random = seeded(1);
    const pick = (count) => Math.floor(random() * count);
    const files = seeds.filter().filter(isShared);
    const rewritten = files.flatMap((file) =>
      Array.from({ length: perBuild(100, 20) }, () =>
        edit(file, 11 + pick(Math.min(file.length - 43, 130)), [pick(2) ? pick(4) : pick(256)]),
      ),
    );
    expect(expectAgreement(files)).toEqual(SHARED.toSorted());
    expect(expectAgreement(rewritten)).toEqual(expect.arrayContaining([...SHARED, "corrupt"]));
  });

  // Positions use 32 bits of state up to 2^27 bits, and 64 beyond. Few keys tell the two apart,
  // and none does at a power of two.
  const bitCounts = perBuild([2 ** 27 - 11, 2 ** 27 + 11], [2 ** 22 - 11]);
  test.each(bitCounts)("a filter of %d bits", (bitCount) => {
    const members = numbered(1, 5000);
    const filter = new main.BloomFilter({ hash: "xxh64", bitCount, hashCount: 4 });
    filter.addMany(members);
    expect(matches(query.deserialize(filter.serialize()), members)).toBe(members.length);
  });

  test("keys of every length, up to those that do not fit the engine's input", () => {
    const lengths = [...Array(300).keys(), 32_768, 32_769, 200_000];
    const all = lengths.map((length) => new Uint8Array(length).fill(length));
    const members = all.filter((_, i) => i % 3 !== 1);
    for (const kind of SHARED) {
      const filter = make(kind, { capacity: 200, falsePositiveRate: 1e-6 }, members);
      const answers = query.deserialize(filter.serialize()).mightContainMany(all);
      expect([...answers]).toEqual(all.map((key) => +members.includes(key)));
    }
  });
});

test.each(KINDS.filter((kind) => !SHARED.includes(kind)))(
  "a %s file is of the wrong kind, and the error names the main entry",
  (kind) => {
    const error = thrown(() => query.deserialize(make(kind).serialize()));
    expect(error).toBeInstanceOf(main.FilterError);
    expect([error.code, error.message]).toEqual([
      "wrong-kind",
      expect.stringMatching(/"bloomery"/),
    ]);
  },
);

test("both engines say what they got, and what is wrong with it", () => {
  const file = make("bloom").serialize();
  const cases = [
    [gzipSync(file), /gzip/],
    [main.utf8('{"a":1}'), /JSON/],
    [main.utf8("\ufeff <!doctype html>"), /HTML/],
    [readBytes("v1/delta.patch"), /got a patch/],
    [new Uint8Array(0), /no bytes/],
    [file.subarray(0, 120), new RegExp(`${file.length} bytes, but has 120`)],
    [edit(file, 10, [99]), /kind 99/],
  ];
  for (const [bytes, pattern] of cases) {
    const [ours, theirs] = [query, main].map((entry) => thrown(() => entry.deserialize(bytes)));
    expect([ours.message, theirs.message]).toEqual([expect.stringMatching(pattern), ours.message]);
  }
});

test("the entries share their classes, and take each other's filters", () => {
  for (const name of ["FilterError", "KeyBatch", "Prefilter"]) expect(query[name]).toBe(main[name]);
  const filter = make("blocked", { keyRule: "caseless" });
  query.asText(filter).add("Ada");
  const loaded = query.deserialize(filter.serialize());
  expect([...main.asText(loaded).mightContainMany(["ADA", "Bo"])]).toEqual([1, 0]);
  expect(outcome(() => loaded.mightContainMany(main.KeyBatch.fromStrings(["a"], "exact")))).toBe(
    "incompatible",
  );
});

test("bad arguments and disposal are refused as in the main entry", () => {
  const file = make("bloom").serialize();
  const detached = new Uint8Array(4);
  structuredClone(detached.buffer, { transfer: [detached.buffer] });
  const values = ["text", 5, null, [1], new Uint16Array(4), file.slice().buffer, detached];
  const outcomes = (entry) => {
    const filter = entry.deserialize(file);
    const refused = values.flatMap((value) => [
      outcome(() => entry.deserialize(value)),
      outcome(() => filter.mightContain(value)),
      outcome(() => filter.mightContainMany(value)),
      outcome(() => filter.mightContainMany([value])),
    ]);
    filter.dispose();
    filter.dispose();
    const uses = [() => filter.mightContain(file), () => filter.mightContainMany([])];
    return [...refused, ...[...uses, () => filter.byteSize].map(outcome)];
  };
  expect(outcomes(query)).toEqual(outcomes(main));
  expect(new Set(outcomes(query))).toEqual(new Set(["TypeError", "disposed"]));
});

test("it holds thousands of filters at once, whichever are disposed of", () => {
  const lists = Array.from({ length: 50 }, (_, i) => named(`list-${i}`, 1 + 3 * i));
  const files = lists.map((list, i) =>
    make(SHARED[i % 3], { hash: "xxh64", capacity: list.length }, list).serialize(),
  );
  const random = seeded(2);
  const live = [];
  for (let count = 0; count < perBuild(6000, 3000); count++) {
    const index = Math.floor(random() * files.length);
    live.push([query.deserialize(files[index]), lists[index].slice(-3)]);
    if (count % 4 === 0) live.splice(Math.floor(random() * live.length), 1)[0][0].dispose();
  }
  expect(live.length).toBeGreaterThan(2000);
  expect(live.filter(([filter, list]) => matches(filter, list) !== list.length)).toEqual([]);
});

describe.each([
  ["bloomery", main],
  ["bloomery/query", query],
])("fetchFilter of %s", (_, { fetchFilter }) => {
  const file = make("static", {}, named("key", 9)).serialize({ generation: 4 });
  let server;
  beforeAll(async () => {
    server = await serve(({ url, headers }, response) => {
      if (url === "/file" && headers["x-token"] === "right") response.end(file);
      else if (url === "/page") response.end("<!doctype html>");
      else if (url === "/cut") response.writeHead(200, { "content-length": 999 }).end().destroy();
      else if (url !== "/never") response.writeHead(404).end();
    });
  });
  afterAll(() => server.close());

  test("passes its options to fetch", async () => {
    const url = new URL("/file", server.url);
    const filter = await fetchFilter(url, { headers: { "x-token": "right" } });
    expect([filter.stamp, matches(filter, named("key", 9))]).toEqual([{ generation: 4 }, 9]);
  });

  test.each([
    ["/file", "download-failed", /\/file.*404/],
    ["/cut", "download-failed", /\/cut/],
    ["/page", "not-a-filter", /HTML/],
  ])("rejects %s as %s", async (path, code, pattern) => {
    const expected = { code, message: expect.stringMatching(pattern) };
    await expect(fetchFilter(server.url + path)).rejects.toMatchObject(expected);
  });

  test("rejects with the reason for an abort", async () => {
    const controller = new AbortController();
    const loading = fetchFilter(`${server.url}/never`, { signal: controller.signal });
    controller.abort("no longer needed");
    await expect(loading).rejects.toBe("no longer needed");
  });
});
