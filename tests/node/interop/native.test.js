// The same C++ on a 64-bit machine and in 32-bit wasm must write the same bytes.
import {
  applyPatch,
  BlockedBloomFilter,
  BloomFilter,
  CountingBloomFilter,
  createPatch,
  RotatingBloomFilter,
  ScalableBloomFilter,
  StaticFilter,
} from "bloomery";
import { fromHex, hex, keys, native, SALT, settings } from "./peers.js";

const members = [new Uint8Array(0), ...keys("member", 1200)];
const later = keys("later", 150);
const probes = [...members, ...later, ...keys("other", 2000)];

const CREATE = {
  bloom: (target) => BloomFilter.forCapacity(target),
  blocked: (target) => BlockedBloomFilter.forCapacity(target),
  counting: (target) => CountingBloomFilter.forCapacity(target),
  scalable: (target) => new ScalableBloomFilter({ ...target, initialCapacity: target.capacity }),
  rotating: (target) => new RotatingBloomFilter({ ...target, generations: 3 }),
};
const command = (kind) => (kind === "rotating" ? [kind, 3, 0, 0] : [kind]);

/** `commands` must make natively the same filter, which also loads there and answers alike. */
function expectSame(filter, commands, stamp) {
  const file = filter.serialize(stamp);
  const both = [hex(file), hex(filter.mightContainMany(probes))];
  const report = [["save"], ["query", probes]];
  expect(native(...commands, ...report, ["load", file], ...report)).toEqual([...both, ...both]);
}

function expectSamePatch(from, to) {
  const patch = createPatch(from, to);
  const [made, applied] = native(["diff", from, to], ["patch", from, patch]);
  expect(made).toBe(hex(patch));
  expect(applied).toBe(hex(to));
  expect(hex(applyPatch(from, fromHex(made)))).toBe(hex(to));
  return patch[10] === 1 ? "whole" : "delta";
}

describe.each(["blake2b", "xxh64"])("%s", (hash) => {
  const plain = { hash, capacity: 500, falsePositiveRate: 0.01 };

  const kinds = Object.keys(CREATE).filter((kind) => kind !== "blocked" || hash === "xxh64");

  describe.each(kinds)("%s", (kind) => {
    test.each([
      ["no options", plain],
      ["a salt and a key rule", { ...plain, salt: SALT, keyRule: "caseless" }],
    ])("is the same file with %s", (_, target) => {
      const filter = CREATE[kind](target);
      filter.addMany(members);
      const stamp = { generation: 2 ** 53 - 1, asOf: 1_700_000_000_000 };
      const stamping = ["stamp", stamp.generation, stamp.asOf];
      expectSame(filter, [settings(target), command(kind), ["add", members], stamping], stamp);
    });

    test("is sized alike for every target", () => {
      const targets = [1, 2, 10, 99, 1000, 4321].flatMap((capacity) =>
        [0.9, 0.1, 0.0123, 1e-4, 1e-7].map((rate) => ({ hash, capacity, falsePositiveRate: rate })),
      );
      const commands = targets.flatMap((target) => [settings(target), command(kind), ["save"]]);
      expect(native(...commands)).toEqual(targets.map((t) => hex(CREATE[kind](t).serialize())));
    });

    test("goes on alike from a file, and has the same patches", () => {
      const filter = CREATE[kind](plain);
      filter.addMany(members.slice(0, 450));
      const before = filter.serialize();
      filter.addMany(later);
      expectSame(filter, [
        ["load", before],
        ["add", later],
      ]);
      expect(expectSamePatch(before, filter.serialize())).toBe("delta");
      expectSamePatch(filter.serialize(), before);
    });
  });

  test("removal leaves the same counters", () => {
    const filter = CREATE.counting(plain);
    filter.addMany(members);
    const gone = members.slice(300);
    for (const key of gone) filter.removeKnownMember(key);
    expectSame(filter, [settings(plain), ["counting"], ["add", members], ["remove", gone]]);
  });

  test("a clock past 32 bits rotates alike", () => {
    let time = 2 ** 45;
    const rotation = { generations: 4, rotateEveryMs: 2 ** 33, now: () => time };
    const filter = new RotatingBloomFilter({ ...plain, ...rotation });
    const commands = [settings(plain), ["rotating", 4, 2 ** 33, time]];
    for (const [round, periods] of [0.5, 0.75, -1, 2.25, 0].entries()) {
      time += periods * 2 ** 33;
      const part = members.slice(100 * round, 100 * round + 600);
      filter.addMany(part);
      commands.push(["time", time], ["add", part]);
    }
    filter.rotate();
    expectSame(filter, [...commands, ["rotate"]]);
  });
});

test("xxh64 positions are the same past 2^27 bits", () => {
  const filter = new BloomFilter({ hash: "xxh64", bitCount: 2 ** 27 + 11, hashCount: 1 });
  filter.addMany(members);
  const commands = [settings({ hash: "xxh64" }), ["shape", 2 ** 27 + 11, 1], ["add", members]];
  const [checksum] = native(...commands, ["checksum"]);
  expect(checksum).toBe(hex(filter.serialize().subarray(-32)));
});

describe("static", () => {
  test.each([
    [0, 0.01, undefined],
    [1, 0.5, undefined],
    [1201, 0.2, SALT],
    [1201, 1e-9, undefined],
  ])("of %d keys at %d is the same file", (count, falsePositiveRate, salt) => {
    const list = members.slice(0, count);
    const filter = StaticFilter.build(list, { falsePositiveRate, salt, exclude: later });
    expectSame(filter, [settings({ falsePositiveRate, salt }), ["static", list, later]]);
  });

  test("has the same patches", () => {
    const [from, to] = ["old", "new"].map((series) =>
      StaticFilter.build(keys(series, 10_000), { falsePositiveRate: 1e-9 }).serialize(),
    );
    expect(expectSamePatch(from, to)).toBe("whole");
  });
});
