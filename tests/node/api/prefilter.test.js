import {
  BloomFilter,
  CountingBloomFilter,
  deserialize,
  Prefilter,
  RotatingBloomFilter,
  ScalableBloomFilter,
  StaticFilter,
  utf8,
} from "bloomery";

const TARGET = { capacity: 100, falsePositiveRate: 1e-6 };
const member = utf8("member");
const outsider = utf8("outsider");

function filterOf(stamp, options) {
  const filter = BloomFilter.forCapacity({ ...TARGET, ...options });
  filter.add(member);
  return deserialize(filter.serialize(stamp));
}

function guardOf(options) {
  return new Prefilter({ authority: async () => true, maxAgeMs: Infinity, ...options });
}

const withCode = (code) => expect.objectContaining({ code });

describe("verdicts", () => {
  test("with no filter, every key goes to the authority", async () => {
    const guard = guardOf();
    expect(guard.check(outsider)).toBe("unknown");
    expect(await guard.has(outsider)).toBe(true);
  });

  test.each([
    ["new", 100, 1000, 1000, undefined, true],
    ["exactly at the age limit", 100, 1000, 1100, undefined, true],
    ["just past the age limit", 100, 1000, 1101, undefined, false],
    ["from the future", 100, 1000, 999, undefined, false],
    ["of no known age", 100, undefined, 1000, undefined, false],
    ["stamped 0", 100, 0, 50, undefined, true],
    ["new, under a limit of 0", 0, 1000, 1000, undefined, true],
    ["old, under no limit", Infinity, 0, 1e15, undefined, true],
    ["from the future, under no limit", Infinity, 1000, 0, undefined, true],
    ["of no known age, under no limit", Infinity, undefined, 0, undefined, true],
    ["newer than the key", 100, 1000, 1000, 999, true],
    ["as old as the key", 100, 1000, 1000, 1000, false],
    ["older than the key", Infinity, 1000, 2000, 1001, false],
    ["of no known age, for a dated key", Infinity, undefined, 1000, 0, false],
    ["newer than the key but stale", 100, 1000, 2000, 0, false],
  ])("a filter that is %s", async (_, maxAgeMs, asOf, time, createdAt, trusted) => {
    const guard = guardOf({ maxAgeMs, now: () => time });
    guard.use(filterOf({ asOf }));
    expect(guard.check(outsider, { createdAt })).toBe(trusted ? "absent" : "unknown");
    expect(guard.check(member, { createdAt })).toBe(trusted ? "maybe" : "unknown");
    expect(await guard.has(outsider, { createdAt })).toBe(!trusted);
  });

  test("a filter goes stale in use, and a new one restores trust", () => {
    let time = 1000;
    const guard = guardOf({ maxAgeMs: 100, now: () => time });
    guard.use(filterOf({ asOf: 1000 }));
    expect(guard.check(outsider)).toBe("absent");
    time = 2000;
    expect(guard.check(outsider)).toBe("unknown");
    guard.use(filterOf({ asOf: 2000 }));
    expect(guard.check(outsider)).toBe("absent");
  });

  test("the default clock is the real one", () => {
    const guard = guardOf({ maxAgeMs: 3_600_000 });
    guard.use(filterOf({ asOf: Date.now() - 60_000 }));
    expect(guard.check(outsider)).toBe("absent");
    guard.use(filterOf({ asOf: Date.now() - 7_200_000 }));
    expect(guard.check(outsider)).toBe("unknown");
  });

  test("a stamp given to use is copied, and replaces the filter's own", () => {
    const guard = guardOf({ maxAgeMs: 100, now: () => 1000 });
    const stamp = { asOf: 1000 };
    guard.use(filterOf({ asOf: 0 }), stamp);
    stamp.asOf = 0;
    expect(guard.check(outsider)).toBe("absent");
    guard.use(filterOf({ asOf: 1000 }), {});
    expect(guard.check(outsider)).toBe("unknown");
  });

  test("stats count each outcome, as a snapshot", async () => {
    const answers = [true, true, false, true];
    const guard = guardOf({ authority: async () => answers.shift() });
    const before = guard.stats();
    await guard.has(member);
    guard.use(filterOf());
    for (const key of [member, member, member, outsider, outsider]) await guard.has(key);
    guard.check(outsider);
    expect(guard.stats()).toEqual({
      checks: 7,
      skipped: 3,
      confirmed: 2,
      falsePositives: 1,
      unknown: 1,
    });
    expect(before.checks).toBe(0);
  });
});

describe("noted keys", () => {
  test("outlast a swap of filters, until forgotten", () => {
    const guard = guardOf();
    guard.noteAdded(outsider);
    for (const asOf of [1, 2]) {
      guard.use(filterOf({ asOf }));
      expect(guard.check(outsider)).toBe("maybe");
    }
    guard.forget(outsider);
    guard.forget(member);
    expect([guard.check(outsider), guard.check(member)]).toEqual(["absent", "maybe"]);
  });

  test("are told apart by every byte, and copied", () => {
    const guard = guardOf();
    guard.use(filterOf());
    const long = new Uint8Array(300_000);
    const reused = Uint8Array.of(0, 0xff, 0).subarray(1, 2);
    for (const key of [long, reused, new Uint8Array(0)]) guard.noteAdded(key);
    reused[0] = 0xfe;
    const noted = [long, Uint8Array.of(0xff), new Uint8Array(0)];
    const others = [long.with(-1, 1), reused, Uint8Array.of(0)];
    expect(noted.map((key) => guard.check(key))).toEqual(["maybe", "maybe", "maybe"]);
    expect(others.map((key) => guard.check(key))).toEqual(["absent", "absent", "absent"]);
  });
});

describe("use", () => {
  test("takes every kind that does not forget", () => {
    const counting = CountingBloomFilter.forCapacity(TARGET);
    const scalable = new ScalableBloomFilter({ initialCapacity: 10, falsePositiveRate: 1e-6 });
    counting.add(member);
    scalable.add(member);
    const guard = guardOf();
    for (const filter of [counting, scalable, StaticFilter.build([member], TARGET)]) {
      guard.use(filter);
      expect([guard.check(member), guard.check(outsider)]).toEqual(["maybe", "absent"]);
    }
  });

  test("keeps the old filter when it refuses a new one", () => {
    const guard = guardOf();
    guard.use(filterOf());
    const empty = BloomFilter.forCapacity(TARGET);
    const disposed = filterOf();
    disposed.dispose();
    expect(() => guard.use(new RotatingBloomFilter(TARGET))).toThrow(withCode("wrong-kind"));
    expect(() => guard.use(filterOf({}, { keyRule: "text" }))).toThrow(withCode("incompatible"));
    expect(() => guard.use(disposed)).toThrow(withCode("disposed"));
    expect(() => guard.use(empty, { asOf: NaN })).toThrow(RangeError);
    for (const value of [undefined, null, {}, empty.serialize()]) {
      expect(() => guard.use(value)).toThrow(TypeError);
    }
    expect([guard.check(member), guard.check(outsider)]).toEqual(["maybe", "absent"]);
  });

  test("holds even the first filter to a key rule given up front", () => {
    const guard = guardOf({ keyRule: "caseless" });
    expect(() => guard.use(filterOf())).toThrow(/"caseless", got "exact"/);
    guard.use(filterOf({}, { keyRule: "caseless" }));
    expect(guard.check(member)).toBe("maybe");
  });
});

describe("bad input", () => {
  test.each([
    [{ authority: undefined }, TypeError, "authority"],
    [{ maxAgeMs: undefined }, TypeError, "maxAgeMs"],
    [{ maxAgeMs: "60" }, TypeError, "maxAgeMs"],
    [{ maxAgeMs: -1 }, RangeError, "maxAgeMs"],
    [{ maxAgeMs: NaN }, RangeError, "maxAgeMs"],
    [{ now: 5 }, TypeError, "now"],
    [{ keyRule: "lower" }, RangeError, "keyRule"],
  ])("the options %p", (options, type, name) => {
    expect(() => guardOf(options)).toThrow(type);
    expect(() => guardOf(options)).toThrow(name);
  });

  test("keys, times and clocks", async () => {
    const guard = guardOf({ maxAgeMs: 100, now: () => NaN });
    for (const method of ["check", "noteAdded", "forget"]) {
      expect(() => guard[method]("text")).toThrow(/utf8/);
    }
    await expect(guard.has("text")).rejects.toThrow(TypeError);
    expect(() => guard.check(member, 1000)).toThrow(TypeError);
    expect(() => guard.check(member, { createdAt: new Date() })).toThrow(TypeError);
    expect(() => guard.check(member, { createdAt: NaN })).toThrow(RangeError);
    guard.use(filterOf({ asOf: 0 }));
    expect(() => guard.check(outsider)).toThrow(/now\(\)/);
    expect(guard.stats().checks).toBe(0);
  });
});
