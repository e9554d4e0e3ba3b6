import { CountingBloomFilter, utf8 } from "bloomery";
import { outcome } from "../../support/errors.js";
import { hex, matches, named, SALT } from "../../support/keys.js";
import { make, SCHEMES } from "../../support/kinds.js";

const countersOf = (filter) =>
  [...filter.counters()].flatMap((byte) => [byte & 15, byte >> 4]).slice(0, filter.bitCount);
const key = utf8("key");
const repeat = (count, action) => Array.from({ length: count }, action);

describe.each(SCHEMES)("%s", (hash) => {
  test("a key stays until it is removed as often as it was added", () => {
    const filter = make("counting", { hash });
    expect(repeat(3, () => filter.add(key))).toEqual([true, false, false]);
    const answers = repeat(3, () => (filter.removeKnownMember(key), filter.mightContain(key)));
    expect(answers).toEqual([true, true, false]);
    expect(filter.serialize()).toEqual(make("counting", { hash }).serialize());
    expect(outcome(() => filter.removeKnownMember(key))).toBe("not-a-member");
  });

  test("adding and removing one key 1,000 times hides no other", () => {
    const others = named("other", 100);
    const filter = make("counting", { hash, falsePositiveRate: 0.01 }, others);
    const before = countersOf(filter);
    repeat(1000, () => filter.add(key));
    repeat(1000, () => filter.removeKnownMember(key));
    expect(matches(filter, others)).toBe(100);
    const stuck = new Set(filter.positions(key));
    expect(countersOf(filter)).toEqual(before.map((count, p) => (stuck.has(p) ? 15 : count)));
    expect(filter.stats().stuckCounters).toBe(stuck.size);
  });

  test("a counter sticks at 15 and not before", () => {
    for (const adds of [14, 15, 16]) {
      const filter = new CountingBloomFilter({ hash, bitCount: 1, hashCount: 1 });
      repeat(adds, () => filter.add(key));
      expect(filter.stats().stuckCounters).toBe(adds < 15 ? 0 : 1);
      filter.removeKnownMember(key);
      expect([...filter.counters()]).toEqual([adds < 15 ? 13 : 15]);
    }
  });

  test("removing a key that is certainly absent throws and changes nothing", () => {
    const members = [...named("member", 100), ...repeat(20, () => key)];
    const filter = make("counting", { hash }, members);
    const before = hex(filter.serialize());
    const absent = named("absent", 300).filter((each) => !filter.mightContain(each));
    const outcomes = absent.map((each) => outcome(() => filter.removeKnownMember(each)));
    expect(new Set(outcomes)).toEqual(new Set(["not-a-member"]));
    expect(hex(filter.serialize())).toBe(before);
  });

  test("toBloomFilter is the filter of the remaining keys, at a quarter of the size", () => {
    const options = { hash, salt: SALT, keyRule: "text", capacity: 200 };
    const filter = make("counting", options, named("key", 200));
    for (const each of named("key", 80)) filter.removeKnownMember(each);
    const plain = filter.toBloomFilter();
    expect(hex(plain.serialize())).toBe(
      hex(make("bloom", options, named("key", 200, 80)).serialize()),
    );
    expect(4 * plain.byteSize).toBe(filter.byteSize);
    expect(filter.stats()).toEqual({ ...plain.stats(), stuckCounters: 0 });
  });
});

describe("keys whose positions repeat", () => {
  const shape = { hash: "xxh64", bitCount: 5, hashCount: 4 };
  const keys = named("key", 40);

  function countersFor(each) {
    const counters = [0, 0, 0, 0, 0];
    for (const position of new CountingBloomFilter(shape).positions(each)) counters[position]++;
    return counters;
  }

  test("raise and lower a counter once for each visit", () => {
    expect(Math.max(...keys.flatMap(countersFor))).toBeGreaterThan(2);
    const filter = new CountingBloomFilter(shape);
    for (const each of keys) {
      filter.add(each);
      expect(countersOf(filter)).toEqual(countersFor(each));
      filter.removeKnownMember(each);
    }
    expect([...filter.counters()]).toEqual([0, 0, 0]);
  });

  test("are not members if a counter would run out, even though they match", () => {
    const filter = new CountingBloomFilter(shape);
    const member = keys.find((each) => Math.max(...countersFor(each)) === 1);
    filter.add(member);
    const impostors = keys.filter(
      (each) => filter.mightContain(each) && Math.max(...countersFor(each)) > 1,
    );
    expect(impostors.length).toBeGreaterThan(0);
    for (const each of impostors) {
      expect(outcome(() => filter.removeKnownMember(each))).toBe("not-a-member");
      expect(countersOf(filter)).toEqual(countersFor(member));
    }
  });
});
