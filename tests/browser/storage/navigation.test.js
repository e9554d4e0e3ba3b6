// A page that leaves during a save, for the back/forward cache or for good.
/* global seen, remote, errors, updates, keys, count, openSeen, openRemote, outcome, until */
/* global afterNext, keepAlive */
import { fileOfDays, publishAll } from "../../support/published.js";
import { useSite } from "../../support/site.js";

const site = useSite();

/** Each runs in the page, with keys unsaved, and follows a link at a bad moment. */
const DEPARTURES = {
  "during the autosave": (url) =>
    afterNext("put", ({ source }) => {
      keepAlive(source);
      location.assign(url);
    }),
  "with flush() in pagehide": (url) => {
    addEventListener("pagehide", () => (self.flushed = seen.flush()), { once: true });
    location.assign(url);
  },
  "with flush() in a pagehide listener that runs first": (url) => {
    self.beforeLibrary = () => (self.flushed = seen.flush());
    location.assign(url);
  },
};

describe.each(["bloom", "large"])("with a %s filter", (kind) => {
  test.each(Object.keys(DEPARTURES))("a link followed %s holds up no page", async (how) => {
    const page = await site.tab();
    const start = async (kind) => {
      addEventListener("pagehide", () => self.beforeLibrary?.(), { once: true });
      await openSeen(kind);
      self.isFirstPage = true;
    };
    await page.evaluate(start, kind);
    const depart = `(url) => { seen.addMany(keys("first", 100)); (${DEPARTURES[how]})(url); }`;
    await page.leave(depart, page.address(`${site.origin}/index.html`));

    const next = await page.evaluate(async (kind) => {
      const found = count(await openSeen(kind), "first", 100);
      seen.addMany(keys("second", 100));
      // A message to the cached page would make some browsers drop it.
      self.BroadcastChannel.prototype.postMessage = () => {};
      await seen.close();
      return { found, errors };
    }, kind);
    expect(next).toEqual({ found: 100, errors: [] });

    await page.back();
    const restored = await page.evaluate(async () => {
      if (!self.isFirstPage) return "loaded afresh";
      await self.flushed;
      await until(() => count(seen, "second", 100) === 100);
      seen.addMany(keys("third", 100));
      await seen.flush();
      return { errors };
    });
    expect(restored).toEqual({ errors: [] });

    const other = await site.tab();
    const found = await other.evaluate(async (kind) => {
      (await openSeen(kind)).addMany(keys("fourth", 100));
      await seen.flush();
      return ["first", "second", "third"].map((prefix) => count(seen, prefix, 100));
    }, kind);
    expect(found).toEqual([100, 100, 100]);
    await page.evaluate(() => until(() => count(seen, "fourth", 100) === 100));
  });
});

test.each([
  ["before a link is followed", (url) => ((self.opened = outcome(openSeen)), location.assign(url))],
  [
    "in pagehide",
    (url) => {
      addEventListener("pagehide", () => (self.opened = outcome(openSeen)), { once: true });
      location.assign(url);
    },
  ],
])("the site's very first opening, just %s, holds up no page", async (_, depart) => {
  const page = await site.tab();
  await page.leave(depart, page.address(`${site.origin}/index.html`));
  expect(await page.evaluate(() => outcome(openSeen))).toBe("ok");
  await page.back();
  // The browser may have dropped the page from its cache.
  expect(await page.evaluate(() => self.opened ?? outcome(openSeen))).toBe("ok");
});

test("a reload during a save loses no key, and reports nothing", async () => {
  const page = await site.tab();
  await page.evaluate(async () => {
    errors.push = (code) => localStorage.setItem("reported", code);
    addEventListener("unhandledrejection", ({ reason }) => errors.push(reason));
    await openSeen();
  });
  await page.leave(() => {
    seen.addMany(keys("key", 100));
    addEventListener("pagehide", () => seen.flush());
    afterNext("put", ({ source }) => {
      keepAlive(source);
      location.reload();
    });
  });
  const result = await page.evaluate(async () => [
    count(await openSeen(), "key", 100),
    localStorage.getItem("reported"),
  ]);
  expect(result).toEqual([100, null]);
});

test("a link followed while a remote filter is being stored holds up no page", async () => {
  const { folders, remove } = await publishAll([1, 2].map((days) => fileOfDays(days)));
  try {
    [site.folder] = folders;
    const page = await site.tab();
    await page.evaluate(() => openRemote("/filters/manifest.json").then(() => {}));
    site.folder = folders[1];
    await page.leave(
      (url) => {
        self.refreshed = remote.refresh();
        afterNext("put", ({ source }) => {
          keepAlive(source);
          location.assign(url);
        });
      },
      page.address(`${site.origin}/index.html`),
    );
    const state = async () => {
      await (self.refreshed ?? (await openRemote("/filters/manifest.json")).refresh());
      return { wasCached: "refreshed" in self, updates, errors };
    };
    expect(await page.evaluate(state)).toEqual({ wasCached: false, updates: [1, 2], errors: [] });
    await page.back();
    expect(await page.evaluate(state)).toEqual({ wasCached: true, updates: [1, 2], errors: [] });
  } finally {
    await remove();
  }
});
