// Any arguments, anywhere: an error or the right answer, and no harm to another filter.
import * as bloomery from "bloomery";
import fc from "fast-check";
import { perBuild } from "../../support/per-build.js";
import { edit, u64 } from "../../support/files.js";
import { matches, named, sameBytes } from "../../support/keys.js";
import { CLASSES, FIXED, KINDS, make } from "../../support/kinds.js";

const { applyPatch, BloomFilter, createPatch, deserialize, FilterError, KeyBatch } = bloomery;
const keys = named("key", 6);
const small = (kind) =>
  make(kind, { hash: "xxh64", capacity: 4, rotateEveryMs: 1000, now: () => 5000 }, keys);
const files = KINDS.map((kind) => small(kind).serialize());

function detach(view) {
  structuredClone(view.buffer, { transfer: [view.buffer] });
  return view;
}

function share(bytes) {
  const view = new Uint8Array(new SharedArrayBuffer(bytes.length + 1), 1);
  view.set(bytes);
  return view;
}

function disposed() {
  const filter = small("bloom");
  filter.dispose();
  return filter;
}

const made = (create) => fc.constant(0).map(create);
const bytes = fc.oneof(
  fc.uint8Array({ maxLength: 20 }),
  fc.uint8Array({ minLength: 16, maxLength: 16 }).map(share),
  fc.constantFrom(...keys, ...files, createPatch(files[0], files[1])),
  made(() => detach(new Uint8Array(16))),
);
// No size here is both legal and large, since such a filter would only be slow to make.
const number = fc.oneof(
  fc.integer({ min: -1, max: 70 }),
  fc.constantFrom(-0, 0.01, 0.5, 1.5, NaN, Infinity, 2 ** 40, 2 ** 53 - 1, 2 ** 53, 2 ** 64),
);
const word = fc.constantFrom(...KINDS, "blake2b", "xxh64", "exact", "caseless", "", "\ud800");
const junk = fc.oneof(
  bytes,
  number,
  word,
  fc.constantFrom(undefined, null, true, 5n, Symbol("junk"), () => 1, {}, Object.create(null)),
  fc.constantFrom(
    new ArrayBuffer(8),
    new SharedArrayBuffer(8),
    new Float64Array(2),
    new Map([[1, 2]]),
  ),
  fc.uint32Array({ max: 20, maxLength: 4 }),
  fc
    .constantFrom(...Object.values(CLASSES), KeyBatch)
    .map((Class) => Object.create(Class.prototype)),
  fc.constantFrom(...KINDS).map(small),
  made(disposed),
  made(() => KeyBatch.from(keys)),
  made(() => detach(new Uint32Array(2))),
);
const RIGHT_OPTIONS = {
  ...{ bitCount: 64, hashCount: 3, capacity: 5, initialCapacity: 5, falsePositiveRate: 0.1 },
  ...{ hash: "xxh64", salt: undefined, keyRule: undefined, exclude: undefined },
  ...{ generations: 3, rotateEveryMs: 10, now: undefined, generation: 1, asOf: 1 },
};
const options = fc
  .dictionary(fc.constantFrom(...Object.keys(RIGHT_OPTIONS)), fc.oneof(number, junk), {
    maxKeys: 2,
  })
  .map((changes) => ({ ...RIGHT_OPTIONS, ...changes }));
const argument = fc.oneof(junk, bytes, options, fc.array(fc.oneof(bytes, junk), { maxLength: 3 }));
const argumentList = fc.array(argument, { maxLength: 3 });

/** How our own errors read. The engine's, such as "x is not a function", mean a missing check. */
const OURS = / must (be|have) |^use \w+\.\w+\(| needs (over|a) |the limit is|takes at most/;

/** Whether `call` returned. It may only throw one of the three documented errors. */
function returns(call) {
  try {
    call();
    return true;
  } catch (error) {
    if (error instanceof FilterError) return false;
    const isDocumented = error instanceof TypeError || error instanceof RangeError;
    if (isDocumented && OURS.test(error.message)) return false;
    throw error;
  }
}

test("an internal TypeError does not pass for a refusal", () => {
  expect(() => returns(() => undefined.length)).toThrow(TypeError);
  expect(returns(() => bloomery.utf8(5))).toBe(false);
});

/** Checks a property with neighbours in memory, which must come out as they went in. */
function check(runs, arbitraries, predicate) {
  const neighbours = [...KINDS, ...KINDS].map(small);
  for (const filter of neighbours.splice(0, KINDS.length)) filter.dispose();
  const tally = { true: 0, false: 0 };
  const property = fc.property(...arbitraries, (...values) => void tally[predicate(...values)]++);
  fc.assert(property, { seed: 1, numRuns: perBuild(runs, runs / 5) });
  expect(neighbours.map((filter) => filter.serialize())).toEqual(files);
  // Both acceptance and refusal came up.
  expect(Math.min(tally.true, tally.false)).toBeGreaterThan(0);
}

function expectUsable(filter) {
  filter.stats();
  const answers = [...filter.mightContainMany(keys)];
  expect(keys.map((key) => Number(filter.mightContain(key)))).toEqual(answers);
  const now = filter.now;
  if (!FIXED.includes(filter.kind)) {
    filter.add(keys[0]);
    expect(filter.mightContain(keys[0])).toBe(true);
  }
  const file = filter.serialize();
  expect(sameBytes(deserialize(file, { now }).serialize(), file)).toBe(true);
}

test("every function, constructor and factory takes any arguments", () => {
  const functions = [
    "utf8",
    "textKey",
    "int64Key",
    "asText",
    "deserialize",
    "createPatch",
    "applyPatch",
  ]
    .concat("plan", "planByteSize", "expectedFalsePositiveRate")
    .map((name) => bloomery[name]);
  for (const Class of [...Object.values(CLASSES), KeyBatch]) {
    functions.push((...values) => new Class(...values));
    const members = Object.getOwnPropertyNames(Class).map((name) => Class[name]);
    functions.push(...members.filter((member) => typeof member === "function"));
  }
  check(4000, [fc.constantFrom(...functions), argumentList], (call, values) => {
    let result;
    const returned = returns(() => (result = call(...values)));
    // A clock is only found to be bad when it is read.
    if (result?.stats && returns(() => result.stats())) expectUsable(result);
    return returned;
  });
});

const METHODS = [
  ...["add", "addMany", "mightContain", "mightContainMany", "serialize", "stats", "positions"],
  ...["digest", "bits", "clone", "union", "intersection", "equals", "isCompatible", "counters"],
  ...["removeKnownMember", "toBloomFilter", "rotate"],
];

test.each(KINDS)(
  "a %s filter takes any arguments, and a call that throws changes nothing",
  (kind) => {
    const names = METHODS.filter((name) => name in CLASSES[kind].prototype);
    check(500, [fc.constantFrom(...names), argumentList], (name, values) => {
      const filter = small(kind);
      const returned = returns(() => filter[name](...values));
      const changes = returned && /^(add|remove|rotate)/.test(name);
      if (!changes) {
        expect(sameBytes(filter.serialize(), files[KINDS.indexOf(kind)])).toBe(true);
      }
      expectUsable(filter);
      filter.dispose();
      return returned;
    });
  },
);

test("a method refuses a filter of another kind as its receiver", () => {
  // Every kind has stats, so another kind's may work.
  const own = (Class) =>
    METHODS.filter((name) => name !== "stats" && Object.hasOwn(Class.prototype, name));
  for (const [kind, Class] of Object.entries(CLASSES)) {
    for (const name of own(Class)) {
      for (const other of KINDS.filter((each) => each !== kind).map(small)) {
        const value = name === "removeKnownMember" ? keys[0] : small("bloom");
        expect(() => Class.prototype[name].call(other, value)).toThrow(TypeError);
      }
    }
  }
});

test("a batch is refused, or answers for its keys as they were, whatever its arrays become", () => {
  const offsets = fc.uint32Array({ max: 24, maxLength: 5 }).map((list) => list.sort());
  const spoil = fc.constantFrom(
    (view) => view.fill(0xffff_ffff),
    (view) => view.reverse(),
    (view) => view.buffer.resize(0),
    detach,
  );
  const resizable = (from) => {
    const buffer = new ArrayBuffer(from.byteLength, { maxByteLength: 64 });
    const view = new from.constructor(buffer);
    view.set(from);
    return view;
  };
  const column = [fc.uint8Array({ maxLength: 30, size: "max" }), offsets, spoil, spoil];
  check(500, column, (content, ends, spoilBytes, spoilOffsets) => {
    const given = [resizable(content), resizable(ends)];
    let batch;
    if (!returns(() => (batch = new KeyBatch(...given)))) return false;
    spoilBytes(given[0]);
    spoilOffsets(given[1]);
    const original = [...ends.subarray(1)].map((end, i) => content.slice(ends[i], end));
    const [filter, expected] = [batch, original].map((list) =>
      make("bloom", { hash: "xxh64" }, list),
    );
    expect([filter.equals(expected), matches(expected, batch)]).toEqual([true, original.length]);
    return true;
  });
});

test("changing a filter's public fields cannot reach its memory", () => {
  const filter = new BloomFilter({ bitCount: 64, hashCount: 3 });
  const positions = filter.positions(keys[0]);
  for (const name of ["bitCount", "hashCount", "byteSize"]) Reflect.set(filter, name, 2 ** 20);
  filter.add(keys[0]);
  expect([filter.positions(keys[0]), filter.bits().length]).toEqual([positions, 8]);
});

const field = fc.oneof(
  fc.nat(70),
  fc.constantFrom(2 ** 31, 2 ** 32, 2 ** 33, 2 ** 53 - 1, 2 ** 63, 2n ** 64n - 1n),
);

function overwritten(file, word, value) {
  return edit(file, 8 * (3 + (word % (Math.floor(file.length / 8) - 7))), u64(value));
}

test.each(KINDS)("a %s file with any field rewritten is refused, or safe to use", (kind) => {
  check(300, [fc.nat(40), field], (word, value) => {
    const file = overwritten(files[KINDS.indexOf(kind)], word, value);
    let filter;
    if (!returns(() => (filter = deserialize(file, { now: () => 5000 })))) return false;
    expect(sameBytes(filter.serialize(), file)).toBe(true);
    expectUsable(filter);
    return true;
  });
});

test("a patch with any byte rewritten is refused, or gives the right file", () => {
  const patch = createPatch(files[0], files[2]);
  const change = [fc.nat(patch.length - 33), fc.constantFrom(0, 1, 0x80, 0xff)];
  check(500, change, (at, value) => {
    let result = files[2];
    const returned = returns(() => (result = applyPatch(files[0], edit(patch, at, [value]))));
    expect(sameBytes(result, files[2])).toBe(true);
    return returned;
  });
});
