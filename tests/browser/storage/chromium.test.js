// What needs Chromium's DevTools protocol, or its files.
/* global lib, seen, remote, errors, keys, count, openSeen, openRemote, outcome, until */
/* global afterNext, freeze, lastMessage */
import { readdirSync, statSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { BloomFilter, utf8 } from "bloomery";
import { publishAll } from "../../support/published.js";
import { useSite } from "../../support/site.js";

const MANIFEST = "/filters/manifest.json";

const site = useSite();
let page, devtools, published;
beforeAll(async () => {
  // Half of its bits are set, so Chromium cannot compress it, and keeps it in a file of its own.
  const filter = BloomFilter.forCapacity({ capacity: 1e5, falsePositiveRate: 0.01, hash: "xxh64" });
  for (let i = 0; i < 1e5; i++) filter.add(utf8(`key-${i}`));
  published = await publishAll([filter.serialize()]);
  const { context } = site.browser;
  devtools = await context.newCDPSession(context.pages()[0]);
});
afterAll(() => published?.remove());
beforeEach(async () => {
  page = await site.tab();
  [site.folder] = published.folders;
});

/** Sets the real quota of this origin, in bytes; with no size, lifts the limit. */
const setQuota = (quotaSize) =>
  devtools.send("Storage.overrideQuotaForOrigin", { origin: site.origin, quotaSize });

/** Opens the remote filter. Resolves to how many of 100 keys it has, and what was reported. */
const visitRemote = () =>
  page.evaluate(async (url) => {
    await openRemote(url);
    return [count(remote.filter, "key", 100), errors.splice(0)];
  }, MANIFEST);

async function expectRemoteIsStored() {
  await site.visit(page);
  site.isOffline = true;
  expect((await visitRemote())[0]).toBe(100);
}

describe("a persistent filter", () => {
  test("a full quota fails the save, and the keys wait until there is room", async () => {
    await setQuota(300_000);
    const full = await page.evaluate(async () => {
      (await openSeen("scalable")).addMany(keys("early", 100));
      await seen.flush();
      seen.addMany(keys("many", 200_000));
      const outcomes = [await outcome(() => seen.flush()), await outcome(() => seen.close())];
      const reader = await lib.openFilter(
        "seen",
        () => new lib.ScalableBloomFilter({ initialCapacity: 100, falsePositiveRate: 0.01 }),
      );
      await until(() => errors.length > 0);
      const found = [count(reader, "early", 100), count(seen, "many", 1000)];
      const large = () => lib.BloomFilter.fromBits({ bitCount: 2 ** 23, hashCount: 1 }, noise());
      const noise = () => new Uint8Array(2 ** 20).map((_, i) => Math.sin(i) * 1e9);
      outcomes.push(await outcome(() => lib.openFilter("large", large)));
      return { outcomes, found, reported: errors[0] };
    });
    expect(full).toEqual({
      outcomes: Array(3).fill("storage-full"),
      found: [100, 1000],
      reported: "storage-full",
    });
    await setQuota(undefined);
    const found = await page.evaluate(async () => {
      await seen.close();
      return count(await openSeen("scalable"), "many", 200_000);
    });
    expect(found).toBe(200_000);
  });

  test("cleared site data leaves an open filter its answers", async () => {
    await page.evaluate(async () => {
      (await openSeen()).addMany(keys("key", 100));
      await seen.flush();
    });
    await devtools.send("Storage.clearDataForOrigin", { origin: site.origin, storageTypes: "all" });
    const result = await page.evaluate(async () => {
      await until(async () => (await outcome(() => seen.flush())) !== "storage-failed");
      return [await outcome(() => seen.flush()), count(seen, "key", 100)];
    });
    expect(result).toEqual(["deleted", 100]);
  });
});

test("with a full quota, a remote filter is used, and stored once there is room", async () => {
  await setQuota(1);
  expect(await visitRemote()).toEqual([100, ["storage-full"]]);
  await setQuota(undefined);
  await page.evaluate(() => remote.refresh());
  await expectRemoteIsStored();
});

describe("when the file that holds a large value is cut short", () => {
  function cutBlobs() {
    const folder = join(site.browser.profile, "Default/IndexedDB");
    const blobs = readdirSync(folder, { recursive: true })
      .filter((name) => name.includes(`_${new URL(site.origin).port}.indexeddb.blob`))
      .map((name) => join(folder, name))
      .filter((path) => statSync(path).isFile());
    expect(blobs).not.toEqual([]);
    for (const blob of blobs) truncateSync(blob, 1000);
  }

  test("a remote copy is replaced", async () => {
    await visitRemote();
    await site.visit(page);
    cutBlobs();
    expect(await visitRemote()).toEqual([100, ["corrupt"]]);
    await expectRemoteIsStored();
  });

  test.each([100_000, 200_000])(
    "a persistent filter of %i keys is corrupt, until deleteFilter",
    async (capacity) => {
      await page.evaluate(async (capacity) => {
        (await openSeen("bloom", { capacity })).addMany(keys("key", capacity));
        await seen.close();
      }, capacity);
      await site.visit(page);
      cutBlobs();
      const result = await page.evaluate(async (capacity) => {
        const refusal = [await outcome(() => openSeen("bloom", { capacity })), lastMessage];
        await lib.deleteFilter("seen");
        return [...refusal, count(await openSeen("bloom", { capacity }), "key", 100)];
      }, capacity);
      expect(result).toEqual([
        "corrupt",
        expect.stringMatching(/"seen" is damaged.*deleteFilter/),
        0,
      ]);
    },
  );
});

test("a tab closed in mid-save costs no flushed key, and blocks nobody", async () => {
  const doomed = await site.tab();
  await page.evaluate(() => openSeen().then(() => {}));
  const frozen = site.frozen();
  void doomed.evaluate(async () => {
    (await openSeen()).addMany(keys("flushed", 1000));
    await seen.flush();
    afterNext("put", freeze); // The next save stops dead between its write and its commit.
    seen.addMany(keys("doomed", 1000));
    await seen.flush().catch(() => {});
  });
  await frozen;
  await page.evaluate(() => {
    seen.addMany(keys("other", 1000));
    self.flushed = seen.flush();
  });
  await doomed.close();
  const found = await page.evaluate(async () => {
    await self.flushed;
    await openSeen();
    return [count(seen, "flushed", 1000), count(seen, "other", 1000)];
  });
  expect(found).toEqual([1000, 1000]);
});
