import { readdirSync } from "node:fs";
import { applyPatch, BloomFilter, deserialize } from "bloomery";
import { FIXTURES, readBytes, readJson } from "../../support/fixtures.js";
import { hex, matches, named } from "../../support/keys.js";
import { CLASSES, EVERY } from "../../support/kinds.js";
import * as specification from "../../support/specification.js";

const { files, patches } = readJson("v1/expected.json");
const frozen = (name) => readBytes(`v1/${name}`);
const probes = named("probe", 1000);
const indexesOfMatches = (answers) => [...answers].flatMap((answer, i) => (answer ? [i] : []));

test("every frozen file is listed, and every kind and scheme has one", () => {
  expect(readdirSync(new URL("v1", FIXTURES)).sort()).toEqual(
    ["expected.json", ...Object.keys(files), ...Object.keys(patches)].sort(),
  );
  for (const [kind, hash] of EVERY) {
    expect(files[`${kind}-${hash}.bloom`].fields).toMatchObject({ kind, hash });
  }
});

describe.each(Object.entries(files))("%s", (name, expected) => {
  const file = frozen(name);
  const members = named("member", expected.members[1], expected.members[0]);
  const clock = { now: () => expected.now };

  test("loads with its settings, and saves as the same bytes", () => {
    for (const filter of [
      deserialize(file, clock),
      CLASSES[expected.fields.kind].deserialize(file, clock),
    ]) {
      const fields = Object.keys(expected.fields).map((field) => [field, filter[field]]);
      expect(Object.fromEntries(fields)).toEqual(expected.fields);
      expect(hex(filter.salt)).toBe(expected.saltHex);
      expect(hex(filter.serialize())).toBe(hex(file));
    }
  });

  test("gives the same answers", () => {
    const filter = deserialize(file, clock);
    expect(matches(filter, members)).toBe(members.length);
    expect(indexesOfMatches(filter.mightContainMany(probes))).toEqual(expected.matchingProbes);
  });

  test("gives them to a reader written from the format's page too", () => {
    const mightContain = specification.readFilter(file);
    expect(members.every(mightContain)).toBe(true);
    expect(indexesOfMatches(probes.slice(0, 300).map(mightContain))).toEqual(
      expected.matchingProbes.filter((index) => index < 300),
    );
  });
});

test.each(["blake2b", "xxh64"])("%s: the same keys still make the frozen file", (hash) => {
  const filter = BloomFilter.forCapacity({ hash, capacity: 150, falsePositiveRate: 0.05 });
  filter.addMany(named("member", 150));
  expect(hex(filter.serialize())).toBe(hex(frozen(`bloom-${hash}.bloom`)));
});

test.each(Object.entries(patches))("%s still applies", (name, { mode, from, to }) => {
  const [patch, base, result] = [name, from, to].map(frozen);
  expect(patch[10]).toBe(mode);
  expect(hex(applyPatch(base, patch))).toBe(hex(result));
  expect(hex(specification.patchedContent(base, patch))).toBe(hex(result.subarray(0, -32)));
});
