/* global lib, seen, remote, errors, keys, count, openSeen, openRemote, outcome, lastMessage */
import { BlockedBloomFilter } from "bloomery";
import { fileOfDays, publishAll } from "../../support/published.js";
import { useSite } from "../../support/site.js";

const site = useSite();

// The larger one is saved through a log.
test.each([1000, 200_000])("a blocked filter for %i keys outlives its tab", async (capacity) => {
  const page = await site.tab();
  await page.evaluate(async (capacity) => {
    for (const prefix of ["one", "two"]) {
      (await openSeen("blocked", { capacity })).addMany(keys(prefix, 100));
      await seen.flush();
    }
  }, capacity);
  await site.visit(page);
  const result = await page.evaluate(async (capacity) => {
    await openSeen("blocked", { capacity });
    const found = ["one", "two", "other"].map((prefix) => count(seen, prefix, 100));
    return [seen.kind, found, await outcome(() => openSeen("bloom", { capacity })), lastMessage];
  }, capacity);
  const message = expect.stringContaining("kind blocked, not bloom");
  expect(result).toEqual(["blocked", [100, 100, 0], "incompatible", message]);
});

test("a remote blocked filter is stored, and updated by a patch", async () => {
  const files = [1, 2].map((days) => fileOfDays(days, { generation: days }, BlockedBloomFilter));
  const published = await publishAll(files);
  try {
    const page = await site.tab();
    site.folder = published.folders[0];
    await page.evaluate(async () => (await openRemote("/filters/manifest.json")).close());
    await site.visit(page);
    Object.assign(site, { folder: published.folders[1], requests: [] });
    const result = await page.evaluate(async () => {
      await (await openRemote("/filters/manifest.json")).refresh();
      const found = [1, 2, 3].map((day) => count(remote.filter, `day${day}`, 100));
      return [remote.filter instanceof lib.BlockedBloomFilter, found, errors];
    });
    expect(result).toEqual([true, [100, 100, 0], []]);
    expect(site.requests.filter((extension) => extension !== "json")).toEqual(["patch"]);
  } finally {
    await published.remove();
  }
});
