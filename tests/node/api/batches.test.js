import { KeyBatch, StaticFilter, textKey, utf8 } from "bloomery";
import { isBulk } from "../../support/per-build.js";
import { outcome } from "../../support/errors.js";
import { hex, matches, named, numbered, sameBytes } from "../../support/keys.js";
import { EVERY, KINDS, make, MUTABLE } from "../../support/kinds.js";

const texts = (batch) => [...batch].map((key) => Buffer.from(key).toString());
const column = (text, ...offsets) => new KeyBatch(utf8(text), Uint32Array.from(offsets));

describe("KeyBatch", () => {
  test("reads an Arrow column, with empty keys, or sliced from a longer one", () => {
    expect(texts(column("abcde", 0, 2, 2, 5))).toEqual(["ab", "", "cde"]);
    expect(column("", 0)).toHaveLength(0);
    const sliced = column("xxabcyy", 2, 3, 5);
    expect(texts(sliced)).toEqual(["a", "bc"]);
    expect(make("bloom", {}, sliced).bits()).toEqual(make("bloom", {}, [...sliced]).bits());
  });

  test.each([[[]], [[0, 4]], [[4]], [[0, 2, 1]], [[0, 2 ** 32 - 1, 3]]])(
    "refuses the offsets %j into three bytes",
    (offsets) => {
      expect(() => column("abc", ...offsets)).toThrow(RangeError);
      expect(() => column("abc", ...offsets)).toThrow(/offsets/);
    },
  );

  test("refuses arrays of other types, a lone key and a lone string", () => {
    expect(() => new KeyBatch(utf8("a"), [0, 1])).toThrow(TypeError);
    expect(() => new KeyBatch(utf8("a"), Int32Array.of(0, 1))).toThrow(TypeError);
    expect(() => new KeyBatch("a", Uint32Array.of(0, 1))).toThrow(TypeError);
    expect(() => KeyBatch.from(utf8("a"))).toThrow(TypeError);
    expect(() => KeyBatch.from(["a"])).toThrow(TypeError);
    expect(() => KeyBatch.fromStrings("abc", "exact")).toThrow(TypeError);
  });

  test("gives copies by index, from either end", () => {
    const batch = column("abc", 0, 1, 3);
    batch.at(0).fill(0);
    expect([0, 1, -1, -2].map((i) => hex(batch.at(i)))).toEqual(["61", "6263", "6263", "61"]);
    expect([batch.at(2), batch.at(-3)]).toEqual([undefined, undefined]);
  });

  test("is not affected by later changes to its arrays", () => {
    const [bytes, offsets] = [utf8("abc"), Uint32Array.of(0, 1, 3)];
    const batch = new KeyBatch(bytes, offsets);
    offsets.fill(0xffff_fff0);
    structuredClone(bytes.fill(0).buffer, { transfer: [bytes.buffer] });
    expect(matches(make("bloom", {}, batch), [utf8("a"), utf8("bc")])).toBe(2);
  });
});

describe.each(KINDS)("a %s filter", (kind) => {
  test("refuses a batch that was spelled under another rule", () => {
    const filter = make(kind, { keyRule: "caseless" }, KeyBatch.fromStrings(["A"], "caseless"));
    expect(filter.mightContain(textKey(" a", filter.keyRule))).toBe(true);
    const other = KeyBatch.fromStrings(["A"], "text");
    expect(outcome(() => filter.mightContainMany(other))).toBe("incompatible");
    expect(outcome(() => filter.mightContainMany(KeyBatch.from(other)))).toBe("incompatible");
    expect(outcome(() => make(kind, { keyRule: "exact" }, other))).toBe("incompatible");
    expect(() => filter.mightContainMany(other)).toThrow(/"caseless".*"text"/);
  });

  test("only records its rule: bytes go in as they are", () => {
    const filter = make(kind, { keyRule: "caseless" }, KeyBatch.from([utf8("A")]));
    expect([...filter.mightContainMany([utf8("A"), utf8("a")])]).toEqual([1, 0]);
  });

  test("takes any iterable, even one that reuses a buffer", () => {
    function* reusing() {
      const key = new Uint8Array(1);
      for (key[0] = 0; key[0] < 50; key[0]++) yield key;
    }
    const keys = Array.from({ length: 50 }, (_, i) => Uint8Array.of(i));
    const expected = make(kind, {}, keys).serialize();
    for (const form of [() => new Set(keys), () => keys.values(), reusing]) {
      expect(make(kind, {}, form()).serialize()).toEqual(expected);
      expect(matches(make(kind, {}, keys), form())).toBe(50);
    }
    expect(make(kind).mightContainMany([])).toEqual(new Uint8Array(0));
    expect(make(kind).mightContainMany(KeyBatch.from([]))).toEqual(new Uint8Array(0));
  });
});

test("exclude, too, must follow the filter's rule", () => {
  const options = { falsePositiveRate: 0.01, exclude: KeyBatch.fromStrings(["a"], "text") };
  expect(outcome(() => StaticFilter.build([], options))).toBe("incompatible");
});

// More keys than a chunk takes, and keys on both sides of its size in bytes.
const manyKeys = [...numbered(1, 9001)];
for (const [i, length] of [70_000, 70_001, 2 ** 17, 2 ** 17 + 1, 0].entries()) {
  manyKeys.splice(4090 + i, 0, new Uint8Array(length).fill(i));
}

test.each(EVERY.filter(isBulk))(
  "%s, %s: a long list gets the answers of single keys",
  (kind, hash) => {
    const members = manyKeys.filter((_, i) => i % 3 === 0);
    const filter = make(kind, { hash, capacity: 2000, falsePositiveRate: 0.1 }, members);
    const single = Uint8Array.from(manyKeys, (key) => Number(filter.mightContain(key)));
    expect(new Set(single)).toEqual(new Set([0, 1]));
    expect(sameBytes(filter.mightContainMany(manyKeys), single)).toBe(true);
    expect(sameBytes(filter.mightContainMany(KeyBatch.from(manyKeys)), single)).toBe(true);
  },
);

describe.each(MUTABLE.filter(isBulk))("%s, %s: addMany", (kind, hash) => {
  test("leaves the bytes that single adds do, repeats included", () => {
    const keys = [...manyKeys, ...manyKeys.slice(0, 100)];
    const options = { hash, capacity: 4000 };
    const single = make(kind, options);
    for (const key of keys) single.add(key);
    for (const form of [keys, KeyBatch.from(keys)]) {
      expect(sameBytes(make(kind, options, form).serialize(), single.serialize())).toBe(true);
    }
  });

  test("adds nothing of an array that has a bad key", () => {
    const filter = make(kind, { hash });
    expect(() => filter.addMany([...manyKeys, "bad"])).toThrow(TypeError);
    expect(filter.serialize()).toEqual(make(kind, { hash }).serialize());
  });

  test("keeps just the keys before an iterator's bad key or its own error", () => {
    const good = named("good", 10);
    function* failing() {
      yield* good;
      throw new SyntaxError("from the source");
    }
    for (const [keys, name] of [
      [[...good, "bad", utf8("late")].values(), "TypeError"],
      [failing(), "SyntaxError"],
    ]) {
      const filter = make(kind, { hash });
      expect(outcome(() => filter.addMany(keys))).toBe(name);
      expect(filter.serialize()).toEqual(make(kind, { hash }, good).serialize());
    }
  });
});

test("detached offsets are refused by name", () => {
  const offsets = new Uint32Array(2);
  structuredClone(offsets.buffer, { transfer: [offsets.buffer] });
  expect(() => new KeyBatch(new Uint8Array(1), offsets)).toThrow(
    "offsets must be readable, got a detached or shrunk Uint32Array",
  );
});
