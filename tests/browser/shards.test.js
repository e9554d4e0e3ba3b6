// A real page, against a real host that fails in each way.
import { createHash } from "node:crypto";
import { launchChromium } from "../support/browser.js";
import { KEYS, shardInto, useHost } from "../support/shards/folders.js";
import { FAULTS } from "../support/shards/files.js";

const host = useHost();
const uncaught = [];
let browser, page, devTools;
beforeAll(async () => {
  browser = await launchChromium();
  page = await browser.newPage();
  devTools = await page.context().newCDPSession(page);
  page.on("pageerror", (error) => uncaught.push(error.message));
});
afterAll(() => browser?.close());
beforeEach(async () => {
  await devTools.send("Network.clearBrowserCache"); // The host may get an earlier test's port.
  await page.goto(host.origin);
});
afterEach(() => expect(uncaught.splice(0)).toEqual([]));

// As text, or Jest would rewrite the import.
const open = (entry = "query") =>
  page.evaluate(`import("/dist/${entry}.js").then(async (library) => {
    globalThis.filter = await library.openShardedFilter("shards/manifest.json");
    globalThis.texts = library.asText(filter);
  })`);
/** The answer, or the code of the rejection. */
const ask = (text) =>
  page.evaluate((text) => globalThis.texts.mightContain(text).catch(({ code }) => code), text);
const countMatches = (texts) =>
  page.evaluate(async (texts) => {
    return (await globalThis.texts.mightContainMany(texts)).reduce((sum, answer) => sum + answer);
  }, texts);
const generation = () => page.evaluate(() => globalThis.filter.stamp.generation);

test.each(["query", "no-wasm-query"])("%s: a lookup downloads one shard", async (entry) => {
  await open(entry);
  expect(await ask(host.keyIn(5))).toBe(true);
  expect(host.requests).toEqual(["manifest.json", "5.shard"]);
  expect(await countMatches(KEYS)).toBe(KEYS.length);
  expect(await ask("other")).toBe(false);
  expect(host.requests).toHaveLength(1 + host.manifest.shardCount);
});

test.each(FAULTS)(
  "a shard that is %s rejects with %s, until it is back",
  async (_, code, cause) => {
    // The browser keeps the bad file for a year, unless the retry passes its cache.
    host.headers = { "cache-control": "max-age=31536000, immutable" };
    cause(host.folder, host.next);
    await open();
    expect(await ask(host.keyIn(0))).toBe(code);
    expect(await ask(host.keyIn(2))).toBe(true);
    await expect(countMatches([2, 0].map(host.keyIn))).rejects.toThrow("/0.shard");
    host.deploy(host.first);
    expect(await ask(host.keyIn(0))).toBe(true);
  },
);

test("a page stays on its build while the folder keeps it, and a reload gets the new one", async () => {
  host.headers = { "cache-control": "max-age=31536000" };
  await open();
  await shardInto(host.folder, [...KEYS, "added"], "--generation", "2");
  expect([await countMatches(KEYS), await generation()]).toEqual([KEYS.length, 1]);
  await page.reload();
  await open();
  expect([await ask("added"), await generation()]).toEqual([true, 2]);
});

test("a page whose build is gone moves to the new one", async () => {
  await open();
  await ask(host.keyIn(0));
  host.deploy(host.next);
  expect(await countMatches([...KEYS, "added"])).toBe(KEYS.length + 1);
  expect(await generation()).toBe(2);
});

test("a password is checked by its SHA-1 hash", async () => {
  const line = (text) => `${createHash("sha1").update(text).digest("hex").toUpperCase()}:7\r`;
  await shardInto(host.folder, [...KEYS, "pässword"].map(line), "--format", "pwned");
  await open();
  const check = (password) =>
    page.evaluate(async (password) => {
      const sha1 = await crypto.subtle.digest("SHA-1", new TextEncoder().encode(password));
      return globalThis.filter.mightContain(new Uint8Array(sha1));
    }, password);
  expect([await check("pässword"), await check("passwörd")]).toEqual([true, false]);
});
