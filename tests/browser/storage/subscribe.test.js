/* global lib, seen, errors, keys, count, openSeen, outcome, until */
import { useSite } from "../../support/site.js";

const site = useSite();

test("a listener is called once for each call that brings new keys, until it is stopped", async () => {
  const page = await site.tab();
  const calls = await page.evaluate(async () => {
    const { subscribe } = await openSeen(); // As React takes it, with no `this`.
    const [counts, calls] = [[], []];
    const listener = () => counts.push(count(seen, "key", 30));
    let [stop, stopTwin] = [subscribe(listener), () => {}];
    for (const action of [
      () => seen.add(keys("key", 1)[0]),
      () => seen.addMany(keys("key", 10)),
      () => seen.addMany(new Set(keys("key", 20))),
      () => [seen.add(keys("key", 1)[0]), seen.addMany(keys("key", 20)), seen.addMany([])],
      () => outcome(() => seen.addMany([...keys("key", 30), "text"])),
      () => seen.flush().then(() => seen.flush()),
      () => ((stopTwin = subscribe(listener)), seen.addMany(keys("key", 21))),
      () => (stop(), stop(), seen.addMany(keys("key", 22))),
      () => (stopTwin(), seen.addMany(keys("key", 23))),
      () => seen.close().then(() => subscribe(listener)()),
    ]) {
      await action();
      calls.push(counts.splice(0));
    }
    return calls;
  });
  expect(calls).toEqual([[1], [10], [20], [], [], [], [21, 21], [22], [], []]);
});

test.each(["bloom", "large"])(
  "a %s filter tells of keys from a tab, a worker and a journal",
  async (kind) => {
    const [page, other] = await Promise.all([site.tab(), site.tab()]);
    await page.evaluate(async (kind) => {
      (await openSeen(kind)).subscribe(() => (self.heard = count(seen, "key", 30)));
    }, kind);
    const hears = (total) => page.evaluate((total) => until(() => self.heard === total), total);
    for (const [writer, total] of [
      [await site.worker(other), 10],
      [other, 20],
    ]) {
      await writer.evaluate(
        async ([kind, total]) => {
          (await openSeen(kind)).addMany(keys("key", total));
          await seen.flush();
        },
        [kind, total],
      );
      await hears(total);
    }
    await other.evaluate(() => addEventListener("pagehide", () => seen.addMany(keys("key", 30))));
    await other.reload();
    expect(await hears(30)).toBe(true);
  },
);

test("a listener that fails, adds or unsubscribes disturbs nothing else", async () => {
  const page = await site.tab();
  const result = await page.evaluate(async () => {
    await openSeen();
    const heard = [];
    seen.subscribe(() => {
      throw new Error("thrown");
    });
    seen.subscribe(() => Promise.reject(new Error("rejected")));
    seen.subscribe(() => stopLater());
    const stopLater = seen.subscribe(() => heard.push("stopped"));
    seen.subscribe(() => heard.push(seen.add(lib.utf8("echo"))));
    const isNew = seen.add(lib.utf8("key"));
    await seen.flush();
    return { isNew, heard, errors: [...new Set(errors)] };
  });
  expect(result).toEqual({ isNew: true, heard: [false, true], errors: ["thrown", "rejected"] });
});
