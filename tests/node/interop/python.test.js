// bloomery.py follows docs/internals/format.md alone, so agreement with it checks that page too.
import { execFileSync } from "node:child_process";
import {
  asText,
  BlockedBloomFilter,
  BloomFilter,
  CountingBloomFilter,
  deserialize,
  plan,
  textKey,
} from "bloomery";
import { root } from "../../../scripts/process.js";
import { seeded } from "../../support/random.js";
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

/** What `call` gives, or null for a RangeError, as driver.py does for a ValueError. */
function orNull(call) {
  try {
    return call();
  } catch (error) {
    if (error.name === "RangeError") return null;
    throw error;
  }
}

describe("Python sizes a filter as the package does", () => {
  const shapeOf = (target) => orNull(() => [plan(target).bitCount, plan(target).hashCount]);

  test.each(["exact", "host", "domain", "hex"])("to the same bytes, under %s", (keyRule) => {
    const filter = BloomFilter.forCapacity({
      capacity: 401,
      falsePositiveRate: 0.003,
      salt: SALT,
      keyRule,
    });
    filter.addMany(members);
    const file = hex(filter.serialize());
    const job = { capacity: 401, false_positive_rate: 0.003, salt: hex(SALT), key_rule: keyRule };
    expect(python("write", [{ ...job, keys: members.map(hex) }])).toEqual([file]);
    expect(python("read", [{ file, keys: [] }])).toEqual([{ file, answers: "" }]);
  });

  test("for any target, and refuses the same ones", () => {
    const next = seeded(16);
    const capacities = [0, 1, 2, 3, 10, 1000, 1e6, 597_000_000, 598_000_000, 2 ** 53 - 1];
    const rates = [0, 5e-324, 1e-18, 1e-9, 0.001, 0.5, 0.99, 1 - 2 ** -53, 1];
    const targets = [
      ...capacities.flatMap((capacity) => rates.map((rate) => [capacity, rate])),
      ...Array.from({ length: 1000 }, () => [Math.ceil(1e10 ** next()), 1e-15 ** next()]),
    ].map(([capacity, falsePositiveRate]) => ({ capacity, falsePositiveRate }));
    expect(python("shape", targets)).toEqual(targets.map(shapeOf));
  });

  test("on both sides of the last bit at which the shape changes", () => {
    const targets = [1, 7, 100, 12_345, 1e6, 3e7].flatMap((capacity) =>
      [0.3, 0.01, 1e-5, 1e-9].flatMap((rate) => {
        const at = (falsePositiveRate) => ({ capacity, falsePositiveRate });
        let [low, high] = [rate ** 3, rate];
        for (let step = 0; step < 100; step++) {
          const middle = (low + high) / 2;
          if (String(shapeOf(at(middle))) === String(shapeOf(at(rate)))) high = middle;
          else low = middle;
        }
        expect(shapeOf(at(low))).not.toEqual(shapeOf(at(high)));
        return [at(low), at(high)];
      }),
    );
    expect(python("shape", targets)).toEqual(targets.map(shapeOf));
  });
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
    const others = [
      new CountingBloomFilter(shape),
      new BloomFilter({ ...shape, hash: "xxh64" }),
      BlockedBloomFilter.forCapacity({ capacity: 1, falsePositiveRate: 0.1 }),
    ];
    expect(inPython(others.map((filter) => filter.serialize()))).toEqual([
      { code: "wrong-kind" },
      { code: "wrong-kind" },
      { code: "wrong-kind" },
    ]);
  });
});

describe("Python spells keys as the package does", () => {
  const inPython = (texts, rule) =>
    python(
      "spell",
      texts.map((text) => ({ text, rule })),
    );
  const keyOf = (text, rule) => orNull(() => hex(textKey(text, rule)));
  const expectSameKeys = (texts, rule) =>
    expect(inPython(texts, rule)).toEqual(texts.map((text) => keyOf(text, rule)));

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

  test.each(["host", "domain", "hex"])("under %s, and refuses the same text", (rule) => {
    const ascii = [" A.Example.\ufeff", "_a-b.c", "*.a.b", ".a.b", "XN--a.example", "010.1", "a"];
    const international = [
      "Faß.example",
      "Bu\u0308cher.example",
      "5801000.РФ",
      "ｗｉｄｅ。example。",
    ];
    const scripts = ["ΟΔΟΣ.gr", "οδος.gr", "İ.tr", "例え.テスト", "한국.kr", "भारत.in", "مثال.مصر"];
    const digits = [
      "00ff",
      " AB-cd-0F\n",
      "abc",
      "ab cd",
      "0x12",
      "0X",
      "00:A1:b2c3",
      "a:b",
      "ab:",
      "-",
      "١٢",
    ];
    const neither = ["", ".", "a..b", "a.b..", "a b", "a.b/c", "é@a.b", "a.b:80", "é b", "\ud800"];
    const long = [1024, 1025].map((length) => "a".repeat(length));
    expectSameKeys([...ascii, ...international, ...scripts, ...digits, ...neither, ...long], rule);
  });

  test("under host, with any character: the same key, or an error", () => {
    // The large blocks of ideographs and Hangul syllables have no mappings.
    const unmapped = /[\u3400-\u9fff\uac00-\ud7a3\u{20000}-\u{2ebff}\u{30000}-\u{3ffff}]/gu;
    const all = python("characters", ["L", "M", "N", "P", "S", "Z", "Cf"]).join("");
    const names = Array.from(all.replace(unmapped, ""), (character) =>
      [`é${character}.example`, `${character}.example`].find((name) => keyOf(name, "host")),
    ).filter(Boolean);
    const keys = inPython(names, "host");
    expect(names.filter((name, i) => keys[i] && keys[i] !== keyOf(name, "host"))).toEqual([]);
    expect(keys.filter(Boolean).length).toBeGreaterThan(20_000);
    expect(inPython(["１２７.１", "☕.example", "%61é.example"], "host")).toEqual([
      null,
      null,
      null,
    ]);
  });
});

test.each(["host", "domain"])("Python looks a name up as asText does, under %s", (keyRule) => {
  const filter = BloomFilter.forCapacity({ capacity: 10, falsePositiveRate: 1e-6, keyRule });
  asText(filter).addMany(["trash.example", "zip", "3.4", "bücher.example"]);
  const texts = [
    "Trash.example.",
    "a.b.trash.example",
    "x.BÜCHER.example",
    "zip",
    "a.zip",
    "1.2.3.4",
    "example",
  ];
  expect(python("look_up", [{ file: hex(filter.serialize()), texts }])).toEqual([
    texts.map(asText(filter).mightContain),
  ]);
});

test("the example in bloomery.py runs", () => {
  const report = execFileSync(
    "python3",
    ["-B", "-m", "doctest", "-v", "docs/internals/bloomery.py"],
    {
      cwd: root,
    },
  );
  expect(String(report)).toMatch(/^4 passed/m);
});
