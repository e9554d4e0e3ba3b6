import { BloomFilter, Prefilter, utf8 } from "bloomery";
import { seeded } from "../../support/random.js";
import { serve } from "../../support/server.js";

const key = utf8("key");
const text = (bytes) => new TextDecoder().decode(bytes);

/** A guard whose authority answers only when the test tells it to. */
function manualGuard() {
  const calls = [];
  const authority = (asked) =>
    new Promise((resolve, reject) => calls.push({ asked, resolve, reject }));
  return { calls, guard: new Prefilter({ authority, maxAgeMs: Infinity, now: () => 1000 }) };
}

describe("concurrent checks", () => {
  test("of one key share a call, whose answer is not kept", async () => {
    const { guard, calls } = manualGuard();
    const answers = [guard.has(key), guard.has(utf8("key")), guard.has(utf8("other"))];
    expect(calls.map(({ asked }) => text(asked))).toEqual(["key", "other"]);
    calls[0].resolve(true);
    calls[1].resolve(false);
    expect(await Promise.all(answers)).toEqual([true, true, false]);
    guard.has(key);
    expect(calls).toHaveLength(3);
  });

  test("never share a call begun before noteAdded", async () => {
    const { guard, calls } = manualGuard();
    const early = guard.has(key);
    guard.noteAdded(key);
    const late = guard.has(key);
    calls[0].resolve(false);
    expect(await early).toBe(false);
    const later = guard.has(key);
    expect(calls).toHaveLength(2);
    calls[1].resolve(true);
    expect([await late, await later]).toEqual([true, true]);
  });

  test("never share a call begun before the key was created", () => {
    const { guard, calls } = manualGuard();
    const callsAfter = (createdAt) => {
      guard.has(key, { createdAt });
      return calls.length;
    };
    expect([undefined, 999, 1000, 1000, 1001].map(callsAfter)).toEqual([1, 1, 2, 2, 3]);
  });

  test("may reuse one buffer", () => {
    const { guard, calls } = manualGuard();
    const buffer = Buffer.from("a");
    guard.has(buffer);
    buffer.write("b");
    guard.has(buffer);
    expect(calls.map(({ asked }) => text(asked))).toEqual(["a", "b"]);
  });
});

describe("a failing authority", () => {
  test("fails everyone who shared the call, and is asked again", async () => {
    const { guard, calls } = manualGuard();
    const reason = new Error("down");
    const answers = Promise.allSettled([guard.has(key), guard.has(key)]);
    calls[0].reject(reason);
    expect(await answers).toEqual(Array(2).fill({ status: "rejected", reason }));
    const retry = guard.has(key);
    calls[1].resolve(true);
    expect(await retry).toBe(true);
  });

  test("may throw before it returns a promise", async () => {
    let failures = 1;
    const authority = () => {
      if (failures-- > 0) throw new Error("down");
      return true;
    };
    const guard = new Prefilter({ authority, maxAgeMs: 0 });
    await expect(guard.has(key)).rejects.toThrow("down");
    expect(await guard.has(key)).toBe(true);
  });

  test.each([undefined, null, 0, "false"])("that answers %p has not said no", async (answer) => {
    const guard = new Prefilter({ authority: async () => answer, maxAgeMs: 0 });
    await expect(guard.has(key)).rejects.toThrow(/authority's answer must be true or false/);
  });
});

test("a source that grows behind its filters is never contradicted", async () => {
  const random = seeded(3);
  const source = new Map();
  let time = 0;
  const authority = async (asked) => source.has(text(asked));
  const guard = new Prefilter({ authority, maxAgeMs: 300, now: () => time });
  const wrong = [];
  for (let step = 0; step < 8000; step++) {
    time += Math.floor(random() * 2);
    const name = `key-${Math.floor(random() * 800)}`;
    const roll = random();
    if (roll < 0.002) {
      const filter = BloomFilter.forCapacity({
        capacity: 800,
        falsePositiveRate: 0.01,
        hash: "xxh64",
      });
      const older = [...source].filter(([, { addedAt }]) => addedAt < time);
      filter.addMany(older.map(([known]) => utf8(known)));
      guard.use(filter, { asOf: time });
    } else if (roll < 0.1 && !source.has(name)) {
      // Half of the keys are noted; the others are asked for with their time.
      const noted = random() < 0.5;
      source.set(name, { addedAt: time, createdAt: noted ? undefined : time });
      if (noted) guard.noteAdded(utf8(name));
    } else {
      const found = await guard.has(utf8(name), { createdAt: source.get(name)?.createdAt });
      if (found !== source.has(name)) wrong.push({ step, name });
    }
  }
  expect(wrong).toEqual([]);
  const { skipped, confirmed, unknown } = guard.stats();
  expect(Math.min(skipped, confirmed, unknown)).toBeGreaterThan(400);
});

test.each(["blake2b", "xxh64"])(
  "in front of an HTTP server, a 1%% %s filter saves over 98%% of absent lookups",
  async (hash) => {
    const users = new Set(Array.from({ length: 10_000 }, (_, i) => `user-${i}`));
    let requests = 0;
    const server = await serve((request, response) => {
      requests++;
      response.writeHead(users.has(request.url.slice(1)) ? 204 : 404).end();
    });
    try {
      const filter = BloomFilter.forCapacity({ capacity: 10_000, falsePositiveRate: 0.01, hash });
      filter.addMany([...users].map((user) => utf8(user)));
      const authority = async (asked) => (await fetch(`${server.url}/${text(asked)}`)).ok;
      const guard = new Prefilter({ authority, maxAgeMs: 3_600_000 });
      guard.use(filter, { asOf: Date.now() });
      const found = async (prefix, count) => {
        let total = 0;
        for (let i = 0; i < count; i++) total += await guard.has(utf8(`${prefix}-${i}`));
        return total;
      };

      expect(await found("outsider", 10_000)).toBe(0);
      const wasted = requests;
      expect(wasted).toBeGreaterThan(0);
      expect(wasted).toBeLessThan(200);
      expect(await found("user", 50)).toBe(50);
      expect(requests).toBe(wasted + 50);
      expect(guard.stats()).toMatchObject({ skipped: 10_000 - wasted, falsePositives: wasted });
    } finally {
      await server.close();
    }
  },
);
