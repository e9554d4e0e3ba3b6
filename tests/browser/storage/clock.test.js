// A filter that rotates by time, on a device whose clock is wrong for a while.
/* global seen, keys, count, openSeen, until, inStore */
import { useSite } from "../../support/site.js";

const site = useSite();
const [START, YEAR] = [1.8e12, 365 * 86_400_000];

// The larger filter is saved through a log.
describe.each([1000, 200_000])("with a capacity of %i", (capacity) => {
  let page;
  beforeEach(async () => {
    page = await site.tab();
    await page.evaluate(
      ([capacity, start]) => {
        self.time = start;
        self.openTimed = () =>
          openSeen("rotating", { capacity, rotateEveryMs: 1000, now: () => self.time });
        self.save = (filter, prefix) => (filter.addMany(keys(prefix, 10)), filter.flush());
      },
      [capacity, START],
    );
  });

  test("after a year's jump is corrected, every tab rotates again, and none early", async () => {
    const found = await page.evaluate(async (year) => {
      const [writer, other] = [await self.openTimed(), await self.openTimed()];
      const found = async (prefix) => {
        await other.flush();
        return [writer, other, await self.openTimed()].map((view) => count(view, prefix, 10));
      };
      self.time += year;
      await self.save(writer, "ahead");
      await other.flush();
      self.time -= year;
      await self.save(other, "corrected");
      await writer.flush();
      self.time += 999;
      const within = [await found("ahead"), await found("corrected")];
      self.time += 1001;
      return [...within, await found("ahead"), await found("corrected")];
    }, YEAR);
    expect(found).toEqual([10, 10, 0, 0].map((total) => Array(3).fill(total)));
  });

  test("it resumes over short visits that add no key", async () => {
    const found = await page.evaluate(async (year) => {
      self.time += year;
      await self.save(await self.openTimed(), "ahead");
      await seen.close();
      self.time -= year;
      const found = [];
      for (const wait of [0, 999, 1001]) {
        self.time += wait;
        found.push(count(await self.openTimed(), "ahead", 10));
        await seen.close();
      }
      return found;
    }, YEAR);
    expect(found).toEqual([10, 10, 0]);
  });

  test.each([YEAR, -YEAR])(
    "a jump of %i ms with no key saved during it costs no key",
    async (jump) => {
      const found = await page.evaluate(async (jump) => {
        const open = await self.openTimed();
        await self.save(open, "before");
        self.time += jump;
        count(open, "before", 10);
        await self.openTimed();
        // A step back is noted in the background.
        const head = () => inStore("filters", (store, done) => done(store.get("seen")));
        await until(async () => (await head()).time <= self.time);
        self.time += 500 - jump;
        await open.flush();
        return [open, await self.openTimed()].map((view) => count(view, "before", 10));
      }, jump);
      expect(found).toEqual([10, 10]);
    },
  );
});
