// A blocked filter, through every command.
import { BlockedBloomFilter, KeyBatch } from "bloomery";
import {
  asLines,
  bloomFile,
  buildHere,
  errorOf,
  numbered,
  read,
  refusal,
  report,
  run,
  write,
} from "../../support/command.js";

const KEYS = numbered("key", 5000);
const FLAGS = "--kind blocked --capacity 6000 --rate 0.01";

/** The file that the library makes of these keys, with the settings of `FLAGS`. */
function blockedFile(keys, stamp) {
  const target = { capacity: 6000, falsePositiveRate: 0.01, keyRule: "text" };
  const filter = BlockedBloomFilter.forCapacity(target);
  filter.addMany(KeyBatch.fromStrings(keys, "text"));
  return Buffer.from(filter.serialize(stamp));
}

test("build and buildFilter make the library's file, which inspect, query and verify read", async () => {
  write("list", asLines(KEYS));
  const built = await report(`build list -o out ${FLAGS}`);
  expect(built).toMatchObject({ kind: "blocked", hash: "xxh64", keyCount: 5000, warnings: [] });
  expect(built.measuredRate / built.expectedRate).toBeCloseTo(1, 0);
  expect(read("out")).toEqual(blockedFile(KEYS));
  expect(Buffer.from((await buildHere(`list ${FLAGS}`)).file)).toEqual(read("out"));

  const shown = await report("inspect out");
  expect(shown).toMatchObject({ kind: "blocked", capacity: 6000, hashCount: 8, overloaded: false });
  expect(shown.estimatedCount / 5000).toBeCloseTo(1, 1);
  expect((await run("query out key-7 other")).stdout).toBe("maybe\tkey-7\nabsent\tother\n");
  expect(await report("verify out list")).toMatchObject({ ok: true, checked: 5000 });
});

test.each([
  ["--hash blake2b", /kind: "blocked"` always hashes with xxh64/],
  ["--exclude missing", /exclude` needs `kind: "static"/],
  ["--capacity 1e12", /No filter can have `capacity/],
  ["--rate 1e-300", /No filter can have this `rate/],
])("%s is refused before the list is read", async (flag, message) => {
  expect((await errorOf(`missing --kind blocked ${flag}`)).message).toMatch(message);
});

test("parts merge to the bytes of one build, but not with another kind", async () => {
  write("a", blockedFile(KEYS.slice(0, 3000)));
  write("b", blockedFile(KEYS.slice(2000)));
  await report("merge a b -o out");
  expect(read("out")).toEqual(blockedFile(KEYS));
  write("plain", bloomFile(KEYS, { capacity: 6000, falsePositiveRate: 0.01, hash: "xxh64" }));
  expect(await refusal("merge a plain -o out")).toMatch(/kind blocked, got bloom.*--kind/);
});

test("a few new keys make a small patch, from diff and from publish", async () => {
  write("old", blockedFile(KEYS.slice(50), { generation: 1 }));
  write("new", blockedFile(KEYS, { generation: 2 }));
  const { patchBytes, fileBytes } = await report("diff old new -o patch");
  expect(patchBytes).toBeLessThan(fileBytes / 10);
  await report("patch old patch -o out");
  expect(read("out")).toEqual(read("new"));

  await report("publish old --to site");
  const { patches, warnings } = await report("publish new --to site");
  expect([read(patches[0].file), warnings]).toEqual([read("patch"), []]);
});
