// docs/bloomery.py follows docs/format.md alone, so agreement with it checks that page too.
import { execFileSync } from "node:child_process";
import { BloomFilter, CountingBloomFilter, deserialize, textKey } from "bloomery";
import { root } from "../../scripts/process.js";
import { fromHex, hex, keys, native, python, SALT, settings } from "./peers.js";

const members = [new Uint8Array(0), ...keys("member", 400)];
const probes = [...members, ...keys("other", 1000)];

test.each([
  ["one bit", { bitCount: 1, hashCount: 1 }, {}],
  ["half a byte", { bitCount: 4, hashCount: 3 }, { generation: 0 }],
  ["a shape", { bitCount: 2048, hashCount: 3, keyRule: "text" }, { asOf: 0 }],
  ["many hashes", { bitCount: 2 ** 17, hashCount: 300 }, {}],
  [
    "every field",
    { capacity: 400, falsePositiveRate: 0.05, salt: SALT, keyRule: "caseless" },
    { generation: 7, asOf: 2 ** 53 - 1 },
  ],
])("Python, wasm and native write and read the same file: %s", (_, options, stamp) => {
  const filter = options.capacity ? BloomFilter.forCapacity(options) : new BloomFilter(options);
  filter.addMany(members);
  const file = hex(filter.serialize(stamp));
  const answers = hex(filter.mightContainMany(probes));

  const [fromPython] = python("write", [
    {
      bit_count: filter.bitCount,
      hash_count: filter.hashCount,
      salt: hex(filter.salt),
      key_rule: filter.keyRule,
      capacity: options.capacity,
      target_rate: options.falsePositiveRate,
      generation: stamp.generation,
      as_of: stamp.asOf,
      keys: members.map(hex),
    },
  ]);
  const [fromNative, nativeAnswers] = native(
    settings(options),
    ["shape", filter.bitCount, filter.hashCount],
    ["add", members],
    ["stamp", stamp.generation ?? -1, stamp.asOf ?? -1],
    ["save"],
    ["load", fromHex(fromPython)],
    ["query", probes],
  );
  expect([fromPython, fromNative]).toEqual([file, file]);
  expect(nativeAnswers).toBe(answers);
  expect(hex(deserialize(fromHex(fromPython)).mightContainMany(probes))).toBe(answers);
  expect(python("read", [{ file, keys: probes.map(hex) }])).toEqual([{ file, answers }]);
});

describe("Python refuses what wasm refuses, with the same code", () => {
  const file = new BloomFilter({ bitCount: 4, hashCount: 2 }).serialize({ generation: 1 });
  const flips = Array.from({ length: 8 * file.length }, (_, bit) =>
    file.map((byte, at) => (at === bit >> 3 ? byte ^ (1 << (bit & 7)) : byte)),
  );
  const cuts = Array.from(file, (_, size) => file.slice(0, size));
  const inPython = (files) =>
    python(
      "read",
      files.map((each) => ({ file: hex(each), keys: [] })),
    );

  function inWasm(bytes) {
    try {
      return { file: hex(deserialize(bytes).serialize()), answers: "" };
    } catch ({ code }) {
      return { code };
    }
  }

  test("for damage", () => {
    const files = [...flips, ...cuts, Uint8Array.of(...file, 0)];
    expect(inPython(files)).toEqual(files.map(inWasm));
  });

  test("for any field under a right checksum", () => {
    const sameKind = flips.filter((each) => each[10] === file[10] && each[11] === file[11]);
    const resized = [...cuts.slice(112), Uint8Array.of(...file, 0)].map((each) =>
      each.with(16, each.length),
    );
    const files = python("reseal", [...sameKind, ...resized].map(hex)).map(fromHex);
    const outcomes = inPython(files);
    expect(outcomes).toEqual(files.map(inWasm));
    expect(new Set(outcomes.map(({ code }) => code))).toEqual(
      new Set([undefined, "not-a-filter", "unsupported-version", "truncated", "corrupt"]),
    );
  });

  test("and says so of kinds and schemes that it lacks", () => {
    const shape = { bitCount: 8, hashCount: 1 };
    const others = [new CountingBloomFilter(shape), new BloomFilter({ ...shape, hash: "xxh64" })];
    expect(inPython(others.map((filter) => filter.serialize()))).toEqual([
      { code: "wrong-kind" },
      { code: "wrong-kind" },
    ]);
  });
});

describe("Python spells keys as the package does", () => {
  const expectSameKeys = (texts, rule) =>
    expect(
      python(
        "spell",
        texts.map((text) => ({ text, rule })),
      ),
    ).toEqual(texts.map((text) => hex(textKey(text, rule))));

  test.each(["exact", "text", "caseless"])("under %s, for awkward text", (rule) => {
    const spaces = [
      ..."\t\n\v\f\r\x1c\x1f\x85\u180e\u200b\ufeff",
      ...python("characters", ["Z"])[0],
    ];
    const words = ["", "ΟΔΟΣ", "οδος", "İ", "Straße", "ẞ", "e\u0301", "J\u030c", "\u212b", "😀"];
    const halves = ["\ud800", "a\udc00\ud800b", "\ud800\ud83d\ude00"];
    expectSameKeys([...words, ...halves, ...spaces.map((s) => `${s}A${s}b${s}`)], rule);
  });

  // Python's tables and Node's are of different ages, so this keeps to what both have assigned.
  test.each(["text", "caseless"])("under %s, for every letter, mark and symbol", (rule) => {
    const texts = python("characters", ["L", "M", "N", "S"]).flatMap((text) =>
      text.match(/\P{Cn}{1,500}/gu),
    );
    expectSameKeys(texts, rule);
  });
});

test("the example in bloomery.py runs", () => {
  const report = execFileSync("python3", ["-B", "-m", "doctest", "-v", "docs/bloomery.py"], {
    cwd: root,
  });
  expect(String(report)).toMatch(/^4 passed/m);
});
