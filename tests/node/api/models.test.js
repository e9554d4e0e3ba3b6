// Random operations against an exact record. Each kind gets a million of them; without
// WebAssembly it gets 100,000, with xxh64.
import { deserialize } from "bloomery";
import { seeded } from "../../support/random.js";
import { BULK_SCHEMES, perBuild } from "../../support/per-build.js";
import { numbered, sameBytes } from "../../support/keys.js";
import { make } from "../../support/kinds.js";

const OPERATIONS = perBuild(1_000_000, 100_000) / BULK_SCHEMES.length;
const { floor, max, min } = Math; // globals are slow to reach in Jest's sandbox
const keys = [...numbered(1, 30_000)];

/** Runs [weight, action] pairs at random. */
function run(random, count, actions) {
  const table = actions.flatMap(([weight, action]) => Array(weight).fill(action));
  for (let step = 0; step < count; step++) table[floor(random() * table.length)](step);
}

/** A filter that is saved and loaded now and then, with a count of checks and of lost keys. */
function subject(filter, clock) {
  const self = { filter, checks: 0, lost: 0 };
  self.check = (id) => {
    self.checks++;
    if (!self.filter.mightContain(keys[id])) self.lost++;
  };
  self.checkMany = (ids) => {
    self.checks += ids.length;
    for (const answer of self.filter.mightContainMany(ids.map((id) => keys[id]))) {
      self.lost += 1 - answer;
    }
  };
  self.reload = () => {
    const file = self.filter.serialize();
    self.filter.dispose();
    self.filter = deserialize(file, clock);
  };
  return self;
}

describe.each(BULK_SCHEMES)("%s", (hash) => {
  test.each([
    ["within its capacity", 1000, false],
    ["so overloaded that counters stick", 60, true],
  ])("a counting filter %s loses no key", (_, capacity, sticks) => {
    const random = seeded(capacity);
    const options = { hash, capacity, falsePositiveRate: 0.01 };
    const tested = subject(make("counting", options));
    const members = []; // a multiset
    const pick = () => floor(random() * keys.length);
    const add = () => {
      if (members.length >= 700) return remove();
      const id = members.length > 0 && random() < 0.05 ? members.at(-1) : pick();
      tested.filter.add(keys[id]);
      members.push(id);
    };
    const addMany = () => {
      const ids = [pick(), pick(), pick()];
      tested.filter.addMany(ids.map((id) => keys[id]));
      members.push(...ids);
    };
    const remove = () => {
      if (members.length === 0) return add();
      const [id] = members.splice(floor(random() * members.length), 1);
      tested.filter.removeKnownMember(keys[id]);
    };
    const check = () =>
      members.length > 0 && tested.check(members[floor(random() * members.length)]);
    run(random, OPERATIONS / 2, [
      [900, add],
      [20, addMany],
      [880, remove],
      [1200, check],
      [1, tested.reload],
      [1, () => tested.checkMany(members)],
    ]);

    expect(tested.lost).toBe(0);
    expect(tested.checks).toBeGreaterThan(OPERATIONS / 8);
    expect(tested.filter.stats().stuckCounters > 0).toBe(sticks);
    const rebuilt = make(
      "counting",
      options,
      members.map((id) => keys[id]),
    );
    expect(sameBytes(tested.filter.serialize(), rebuilt.serialize())).toBe(!sticks);
  });

  test.each([1, 100])("a scalable filter that starts at %d loses no key", (capacity) => {
    const random = seeded(capacity);
    const steps = OPERATIONS / 2;
    const tested = subject(make("scalable", { hash, capacity, falsePositiveRate: 0.05 }));
    const members = new Set([0]);
    let calledNewAgain = 0;
    tested.filter.add(keys[0]);
    // The range widens, so the filter grows all through the run, and most keys are repeats.
    const pick = (step) => floor((random() * keys.length * step) / steps);
    const add = (step) => {
      const id = pick(step);
      if (tested.filter.add(keys[id]) && members.has(id)) calledNewAgain++;
      members.add(id);
    };
    const addMany = (step) => {
      const ids = Array.from({ length: floor(random() * 20) }, () => pick(step));
      tested.filter.addMany(ids.map((id) => keys[id]));
      for (const id of ids) members.add(id);
    };
    const check = (step) => {
      const id = pick(step);
      tested.check(members.has(id) ? id : 0);
    };
    run(random, steps, [
      [2000, add],
      [50, addMany],
      [2000, check],
      [1, tested.reload],
    ]);
    tested.checkMany([...members]);

    expect([tested.lost, calledNewAgain]).toEqual([0, 0]);
    expect(tested.filter.stats().stages).toBeGreaterThan(6);
  });

  test.each([
    [2, undefined],
    [2, 50],
    [3, 50],
    [4, 50],
    [7, 50],
  ])(
    "a rotating filter of %d generations and period %p keeps its promise",
    (generations, period) => {
      const random = seeded(generations);
      const capacity = 8;
      let time = 1e9;
      const clock = { now: () => time };
      const options = {
        hash,
        capacity,
        falsePositiveRate: 1e-4,
        generations,
        rotateEveryMs: period,
      };
      const tested = subject(make("rotating", { ...options, ...clock }), clock);

      // The keys whose promise still runs: each with the count and the time at which that ends.
      let promised = [];
      let spent = 0;
      let next = 0;
      const lapse = () => {
        promised = promised.filter((each) => spent <= each.lastCount && time < each.endTime);
      };
      const added = (id) => {
        const lastCount = ++spent + (generations - 1) * capacity;
        promised.push({ id, lastCount, endTime: time + (generations - 1) * (period ?? 1e15) });
        lapse();
      };
      const fresh = () => (next = (next + 1) % keys.length);
      const add = (id) => {
        tested.filter.add(keys[id]);
        added(id);
      };
      const addMany = () => {
        const ids = Array.from({ length: floor(random() * 2 * capacity) }, fresh);
        tested.filter.addMany(ids.map((id) => keys[id]));
        ids.forEach(added);
      };
      const rotate = () => {
        tested.filter.rotate();
        spent += capacity + 1;
        lapse();
      };
      const move = (most) => () => {
        time = min(max(time + floor(random() * most), 0), 2 ** 50);
        lapse();
      };
      run(random, OPERATIONS / 5, [
        [250, () => add(fresh())],
        [50, () => add(max(0, next - floor(random() * generations * capacity)))],
        [15, addMany],
        [3, rotate],
        [200, move(15)],
        [25, move(80)],
        [1, move(1e6)],
        [5, move(-120)],
        // The oldest promise is the first to break.
        [400, () => promised.length > 0 && tested.check(promised[0].id)],
        [15, () => tested.checkMany(promised.map((each) => each.id))],
        [3, tested.reload],
      ]);

      expect(tested.lost).toBe(0);
      expect(tested.checks).toBeGreaterThan(OPERATIONS / 20);
      expect(tested.filter.mightContain(keys[(next + keys.length - 1000) % keys.length])).toBe(
        false,
      );
    },
  );
});
