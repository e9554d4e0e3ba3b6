// openRemoteFilter from bloomery/query. It is the client of remote-filter.test.js, on the small engine.
/* global lib, small, remote, errors, count, outcome */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { edit } from "../../support/files.js";
import { named } from "../../support/keys.js";
import { make } from "../../support/kinds.js";
import { publishAll } from "../../support/published.js";
import { useSite } from "../../support/site.js";

const READABLE = ["patchable", "bloom", "blocked", "static"];

const site = useSite();
/** By kind, the host's folder on two days. The second day has the keys `new-0` to `new-19`. */
const published = {};
beforeAll(async () => {
  for (const kind of [...READABLE, "counting"]) {
    const options = { capacity: 2000, falsePositiveRate: 1e-6 };
    // Only a static filter whose keys stay the same has a patch.
    const old = [...named("old", 1000), ...named("new", kind === "static" ? 20 : 0)];
    const files = [old, [...old, ...named("new", 20)]].map((keys, day) =>
      make(kind, options, keys).serialize({ generation: day + 1 }),
    );
    published[kind] = await publishAll(files);
  }
});
afterAll(() => Promise.all(Object.values(published).map(({ remove }) => remove())));

describe.each(["query", "no-wasm-query"])("%s", (entry) => {
  let page;
  beforeEach(async () => {
    page = await site.tab();
    await page.evaluate(
      async (path) => void (self.small = await import(location.origin + path)),
      `/dist/${entry}.js`,
    );
  });

  /** Opens the filter of `day` with the entry `from`, and says what it took and what it holds. */
  async function follow(kind, day, from = "small") {
    Object.assign(site, { folder: published[kind].folders[day - 1], requests: [] });
    const held = await page.evaluate(async (from) => {
      const onError = (error) => errors.push(error.code);
      self.remote = await self[from].openRemoteFilter("/filters/manifest.json", { onError });
      await remote.refresh();
      await remote.close();
      const { filter } = remote;
      const found = count(filter, "old", 1000) + count(filter, "new", 20);
      return { kind: filter.kind, day: filter.stamp.generation, found, errors: errors.splice(0) };
    }, from);
    return { ...held, downloads: site.requests.filter((type) => type !== "json") };
  }
  const patched = (kind) => ({ kind, day: 2, found: 1020, errors: [], downloads: ["patch"] });

  test.each(READABLE)("follows a %s filter by a patch", async (kind) => {
    expect(await follow(kind, 1)).toMatchObject({ kind, day: 1, downloads: ["bloom"] });
    expect(await follow(kind, 2)).toEqual(patched(kind));
    expect(await page.evaluate(() => "serialize" in remote.filter)).toBe(false);
  });

  test("patches after the entry's other module has started, whose filter goes on working", async () => {
    const file = [...make("static", {}, named("other", 10)).serialize()];
    await page.evaluate(
      (file) => void (self.other = small.deserialize(new Uint8Array(file))),
      file,
    );
    await follow("patchable", 1);
    expect(await follow("patchable", 2)).toEqual(patched("patchable"));
    expect(await page.evaluate(() => count(self.other, "other", 10))).toBe(10);
  });

  test("shares its stored copies with bloomery/storage", async () => {
    await follow("patchable", 1, "lib");
    expect(await follow("patchable", 2)).toEqual(patched("patchable"));
    expect((await follow("patchable", 2, "lib")).downloads).toEqual([]);
    expect(await page.evaluate(() => remote.filter instanceof lib.PatchableFilter)).toBe(true);
    await page.evaluate(() => small.deleteRemoteFilter("/filters/manifest.json"));
    expect((await follow("patchable", 2, "lib")).downloads).toEqual(["bloom"]);
  });

  test.each([
    ["corrupt", (patch) => patch.with(130, patch[130] ^ 1)],
    ["corrupt", (patch) => edit(patch, 130, [255, 255, 255, 255])],
    // These two decode, to a file that has another checksum than it says.
    ["corrupt", (patch) => edit(patch, 56, [patch[56] ^ 1])],
    ["corrupt", (patch) => edit(patch, patch.length - 45, [patch.at(-45) ^ 1])],
    ["truncated", (patch) => patch.subarray(0, -1)],
    ["wrong-base", (patch) => edit(patch, 24, [patch[24] ^ 1])],
    ["unsupported-version", (patch) => edit(patch, 10, [4])],
    ["not-a-filter", () => "<!doctype html>"],
  ])("reports a bad patch as %s, and fetches the whole file", async (code, spoil) => {
    await follow("patchable", 1);
    const folder = published.patchable.folders[1];
    const name = readdirSync(folder).find((each) => each.endsWith(".patch"));
    const body = spoil(new Uint8Array(readFileSync(join(folder, name))));
    site.intercept = (request, response) => request.url.endsWith(".patch") && response.end(body);
    expect(await follow("patchable", 2)).toEqual({
      ...patched("patchable"),
      errors: [code],
      downloads: ["patch", "bloom"],
    });
  });

  test("refuses a kind that needs the main entry", async () => {
    site.folder = published.counting.folders[0];
    const open = () => outcome(() => small.openRemoteFilter("/filters/manifest.json"));
    expect(await page.evaluate(open)).toBe("wrong-kind");
  });
});
