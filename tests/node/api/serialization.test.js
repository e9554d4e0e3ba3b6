import { deserialize, utf8 } from "bloomery";
import { outcome } from "../../support/errors.js";
import { f64, seal, u64, zeros } from "../../support/files.js";
import { hex, matches, named, SALT } from "../../support/keys.js";
import { CLASSES, EVERY, KINDS, make, MUTABLE, SCHEMES } from "../../support/kinds.js";

const keys = named("key", 60);
const SETTINGS = ["kind", "hash", "keyRule", "salt", "capacity", "targetRate", "byteSize"];

test.each(EVERY)("%s, %s: the header and the checksum are as the format says", (kind, hash) => {
  const options = { hash, salt: SALT, keyRule: "caseless", capacity: 60, falsePositiveRate: 0.02 };
  const file = make(kind, options, keys).serialize({ generation: 2 ** 40 + 1, asOf: 2 ** 41 + 2 });
  const header = [
    ...[0x89, 0x42, 0x4c, 0x4d, 0x0d, 0x0a, 0x1a, 0x0a, 1, 0],
    ...[KINDS.indexOf(kind) + 1, SCHEMES.indexOf(hash) + 1, 2, 3, 0, 0],
    ...[...u64(file.length), ...SALT, ...u64(2 ** 40 + 1), ...u64(2 ** 41 + 2)],
    ...[...u64(60), ...f64(0.02), ...zeros(8)],
  ];
  expect(hex(file)).toBe(hex(seal([...header, ...file.subarray(80, -32)])));
});

test.each(EVERY)(
  "%s, %s: a round trip keeps everything, and nothing of the input",
  (kind, hash) => {
    const filter = make(kind, { hash, salt: SALT, keyRule: "text", capacity: 40 }, keys);
    const file = filter.serialize();
    const loaded = deserialize(file);
    file.fill(0);
    expect(loaded).toBeInstanceOf(CLASSES[kind]);
    for (const name of SETTINGS) expect(loaded[name]).toEqual(filter[name]);
    expect(matches(loaded, keys)).toBe(60);
    expect(loaded.stats()).toEqual(filter.stats());
    expect(hex(loaded.serialize())).toBe(hex(filter.serialize()));
  },
);

test.each(MUTABLE)("%s, %s: a reload after every key changes nothing", (kind, hash) => {
  let reloaded = make(kind, { hash, capacity: 3 });
  for (const key of keys.slice(0, 25)) {
    reloaded.add(key);
    reloaded = deserialize(reloaded.serialize());
  }
  const straight = make(kind, { hash, capacity: 3 }, keys.slice(0, 25));
  expect(hex(reloaded.serialize())).toBe(hex(straight.serialize()));
});

test.each(["bloom", "counting"])("a %s file does not depend on the order of keys", (kind) => {
  expect(make(kind, {}, keys.toReversed()).serialize()).toEqual(make(kind, {}, keys).serialize());
});

test.each(KINDS)("a class refuses every kind but %s, and names both", (kind) => {
  for (const other of KINDS.filter((name) => name !== kind)) {
    const load = () => CLASSES[kind].deserialize(make(other, {}, [utf8("a")]).serialize());
    expect(outcome(load)).toBe("wrong-kind");
    expect(load).toThrow(new RegExp(`${kind}.*${other}`));
  }
});

test("the clock is checked whatever the kind", () => {
  const file = make("bloom").serialize();
  expect(() => deserialize(file, { now: 5 })).toThrow(TypeError);
  expect(() => deserialize(file, null)).toThrow(TypeError);
});
