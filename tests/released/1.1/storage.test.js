// What release 1.1 left in IndexedDB and localStorage, logs included, still opens whole.
/* global lib */
import { gunzipSync } from "node:zlib";
import { readBytes } from "../../support/fixtures.js";
import { useSite } from "../../support/site.js";

const site = useSite();
const records = String(gunzipSync(readBytes("storage-v1/records-1.1.json.gz")));

/** Opens each filter `elapsed` ms after its first keys, counts its keys, and adds "later". */
async function visit(elapsed) {
  const frozen = await import(`${location.origin}/released/1.1/storage-page.js`);
  frozen.clock.elapsed = elapsed;
  const found = {};
  for (const [name, create] of Object.entries(frozen.filtersOf(lib))) {
    const filter = await lib.openFilter(name, create, { onError: (error) => reportError(error) });
    found[name] = ["first", "second", "journal", "later", "outsider"]
      .map((prefix) => filter.mightContainMany(frozen.keys(prefix)).filter(Boolean).length)
      .join();
    filter.addMany(frozen.keys("later"));
    await filter.close();
  }
  return found;
}

let page;
beforeEach(async () => {
  page = await site.tab();
  await page.evaluate(async (records) => {
    await (await import(`${location.origin}/released/1.1/storage-page.js`)).restore(records);
  }, records);
});

test("each filter opens with its log and its journal, takes more keys, and opens again", async () => {
  expect(Object.values(await page.evaluate(visit, 80_000))).toEqual(
    Array(4).fill("100,100,100,0,0"),
  );
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
  await site.visit(page);
  expect(Object.values(await page.evaluate(visit, 90_000))).toEqual(
    Array(4).fill("100,100,100,100,0"),
  );
});

test("a key of a timed filter lasts from the time when it was saved", async () => {
  expect(await page.evaluate(visit, 185_000)).toEqual({
    "small blocked": "100,100,100,0,0",
    "small timed": "0,100,100,0,0",
    "large bloom": "100,100,100,0,0",
    "large timed": "0,100,100,0,0",
  });
});
