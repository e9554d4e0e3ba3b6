import { deserialize, RotatingBloomFilter, utf8 } from "bloomery";
import { hex, matches, named } from "../../support/keys.js";
import { make, SCHEMES } from "../../support/kinds.js";

const START = 1_700_000_000_000;
const PERIOD = 1000;
const CAPACITY = 10;
const key = utf8("key");

let time;
const now = () => time;
beforeEach(() => void (time = START));

// At this rate no test meets a false positive, so a match means that the key is remembered.
const counted = (options) =>
  make("rotating", { hash: "xxh64", capacity: CAPACITY, falsePositiveRate: 1e-6, ...options });
const timed = (options) => counted({ rotateEveryMs: PERIOD, now, ...options });
const reload = (filter) => deserialize(filter.serialize(), { now });

describe.each([2, 3, 5])("with %d generations", (generations) => {
  const promisedKeys = (generations - 1) * CAPACITY;
  const promisedMs = (generations - 1) * PERIOD;

  test.each(SCHEMES)("%s: it holds just the last generations, in fixed memory", (hash) => {
    const filter = counted({ hash, generations });
    const { byteSize } = filter;
    const keys = named("key", 7 * CAPACITY);
    keys.forEach((each, i) => {
      expect(filter.add(each)).toBe(true);
      const oldest = Math.max(0, i - (i % CAPACITY) - promisedKeys);
      const remembered = [...filter.mightContainMany(keys.slice(0, i + 1))];
      expect([remembered.indexOf(1), remembered.lastIndexOf(0)]).toEqual([oldest, oldest - 1]);
    });
    expect(filter.byteSize).toBe(byteSize);
    expect([filter.generations, filter.stats().generations]).toEqual([generations, generations]);
  });

  test.each([counted, timed])("a key outlasts one call of rotate fewer (%p)", (create) => {
    const filter = create({ generations });
    filter.add(key);
    const answers = Array.from({ length: generations }, () => {
      filter.rotate();
      return filter.mightContain(key);
    });
    expect(answers).toEqual([...Array(generations - 1).fill(true), false]);
  });

  test.each([0, 1, PERIOD - 1])("a key added %d ms into a period goes on time", (offset) => {
    for (const step of [PERIOD / 4, Infinity]) {
      time = START;
      const filter = timed({ generations });
      time += offset;
      filter.add(key);
      const end = START + PERIOD + promisedMs;
      while (time < end - 1) {
        time = Math.min(time + step, end - 1);
        expect(filter.mightContain(key)).toBe(true);
      }
      time = end;
      expect(filter.mightContain(key)).toBe(false);
    }
  });

  test.each(["count", "clock"])(
    "count and clock take turns, %s first, and lose no key",
    (first) => {
      const filter = timed({ generations });
      filter.addMany(named("early", CAPACITY - 1));
      time += PERIOD - 1;
      filter.add(key);
      // Each closes a generation while spending as little as it can of the other's allowance.
      const [end, others] = [time + promisedMs - 1, named("other", promisedKeys)];
      const turns = [
        () => filter.addMany(others.splice(0, CAPACITY + 1)),
        () => (time = Math.min(time + PERIOD, end)),
      ];
      if (first === "clock") turns.reverse();
      while (others.length > 0 || time < end) {
        for (const turn of turns) {
          turn();
          expect(filter.mightContain(key)).toBe(true);
        }
      }
    },
  );

  test("a key outlasts its whole allowance of keys and then nearly all of its time", () => {
    const filter = timed({ generations });
    filter.addMany([...named("early", CAPACITY - 1), key, ...named("other", promisedKeys)]);
    time += promisedMs - 1;
    expect(filter.mightContain(key)).toBe(true);
  });

  test("adding a key again renews it", () => {
    const filter = timed({ generations });
    filter.add(key);
    for (let round = 0; round < 10; round++) {
      if (round % 2 === 0) filter.addMany(named(`round-${round}`, promisedKeys));
      else time += promisedMs - 1;
      expect(filter.add(key)).toBe(false);
    }
  });

  test("after a long sleep, saved or not, all is forgotten and the periods keep their phase", () => {
    const filter = timed({ generations });
    filter.addMany(named("key", generations * CAPACITY));
    const file = filter.serialize();
    const woken = (time += 1e12);
    for (const each of [filter, deserialize(file, { now })]) {
      time = woken + 400;
      expect(each.stats().setBits).toBe(0);
      each.add(key);
      time = woken + PERIOD + promisedMs - 1;
      expect(each.mightContain(key)).toBe(true);
      time++;
      expect(each.mightContain(key)).toBe(false);
    }
  });

  test("a reload keeps its place in the period", () => {
    let filter = timed({ generations });
    filter.add(key);
    for (; time < START + generations * PERIOD; time += 250) {
      filter = reload(filter);
      expect(filter.mightContain(key)).toBe(true);
    }
    expect([filter.generations, filter.rotateEveryMs]).toEqual([generations, PERIOD]);
    expect(RotatingBloomFilter.deserialize(filter.serialize(), { now }).mightContain(key)).toBe(
      false,
    );
  });

  test("a clock that steps back neither forgets keys nor shortens their stay", () => {
    let filter = timed({ generations });
    const addedAt = (time += 900);
    filter.add(key);
    time -= 100 * PERIOD;
    filter = reload(filter);
    filter.addMany(named("other", CAPACITY)); // which closes the key's generation
    for (filter = reload(filter); time < addedAt + promisedMs; time += PERIOD / 10) {
      expect(filter.mightContain(key)).toBe(true);
    }
    time += PERIOD;
    expect(filter.mightContain(key)).toBe(false);
  });
});

describe.each([2, 4])("with %d generations and a clock that is a year out", (generations) => {
  const YEAR = 365 * 86_400_000;
  const promisedMs = (generations - 1) * PERIOD;

  test.each([
    ["in memory", (filter) => filter],
    ["after a reload", (filter) => reload(filter)],
  ])("rotation resumes %s once it is corrected, and forgets no key early", (_, keep) => {
    let filter = timed({ generations });
    time += YEAR + 300;
    filter.add(key);
    time = START + 300;
    filter = keep(filter);
    const later = utf8("later");
    filter.add(later);
    for (; time < START + 300 + promisedMs; time += PERIOD / 10) {
      expect(matches((filter = keep(filter)), [key, later])).toBe(2);
    }
    time += PERIOD;
    expect(matches(filter, [key, later])).toBe(0);
  });

  test("a clock that falls a year behind and is corrected forgets no key", () => {
    const filter = timed({ generations });
    filter.add(key);
    time -= YEAR;
    expect(filter.mightContain(key)).toBe(true);
    time += YEAR + promisedMs - 1;
    expect(filter.mightContain(key)).toBe(true);
    time += PERIOD + 1;
    expect(filter.mightContain(key)).toBe(false);
  });
});

test("repeats within a generation use no capacity", () => {
  const filter = counted();
  const keys = named("key", CAPACITY);
  filter.addMany(keys);
  const file = hex(filter.serialize());
  filter.addMany([...keys, ...keys, ...keys]);
  expect(hex(filter.serialize())).toBe(file);
});

test("what is forgotten does not come back when the clock steps back", () => {
  const filter = timed();
  filter.add(key);
  time += 2 * PERIOD;
  expect(matches(filter, [key])).toBe(0);
  time = START;
  expect(matches(reload(filter), [key])).toBe(0);
});

test("saving does not read the clock, and a filter with no period never does", () => {
  const filter = timed();
  const file = hex(filter.serialize());
  time = NaN;
  expect(hex(filter.serialize())).toBe(file);
  const untimed = counted({ now });
  expect([untimed.add(key), untimed.rotateEveryMs]).toEqual([true, undefined]);
});

test("the default clock is Date.now, also after a reload", () => {
  const real = Date.now;
  Date.now = now;
  try {
    const filter = counted({ rotateEveryMs: PERIOD });
    filter.add(key);
    const loaded = deserialize(filter.serialize());
    expect(loaded.mightContain(key)).toBe(true);
    time += 2 * PERIOD;
    expect([filter.mightContain(key), loaded.mightContain(key)]).toEqual([false, false]);
  } finally {
    Date.now = real;
  }
});

test.each([
  [NaN, RangeError],
  [-1, RangeError],
  [Infinity, RangeError],
  [undefined, TypeError],
  [new Date(START), TypeError],
])("a clock that gives %p is an error, and nothing is lost", (reading, Class) => {
  const filter = timed();
  filter.add(key);
  time = reading;
  expect(timed).toThrow(Class);
  for (const name of ["add", "mightContain", "rotate", "stats"]) {
    expect(() => filter[name](key)).toThrow(Class);
  }
  time = START + 0.5; // a fraction is fine
  expect(filter.mightContain(key)).toBe(true);
});

test("the most generations, the longest period and the latest time survive a reload", () => {
  const most = Number.MAX_SAFE_INTEGER;
  const filter = timed({ generations: 1024, rotateEveryMs: most });
  filter.add(key);
  time = most;
  filter.rotate();
  expect(reload(filter).mightContain(key)).toBe(true);
});
