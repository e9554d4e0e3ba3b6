// node tests/bench/storage.js [--browsers chromium,firefox,webkit] [--seconds 30] [--dist FOLDER]
// What a persistent filter of 20 MB costs the main thread: one tab adds five keys a second, and
// another only has the filter open. It needs Linux, where /proc gives each thread's CPU time.
/* global lib, seen, errors, until */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { root } from "../../scripts/process.js";
import { BROWSERS } from "../support/browsers.js";
import { drive } from "../support/driver.js";
import { serve, staticFiles } from "../support/server.js";

const { values } = parseArgs({
  options: {
    browsers: { type: "string", default: BROWSERS.join() },
    seconds: { type: "string", default: "30" },
    dist: { type: "string", default: join(root, "dist") },
  },
});

async function open() {
  // Half of the bits are set, as in a full filter, so the browser cannot compress it.
  const bits = new Uint8Array(20e6);
  for (let at = 0; at < bits.length; at += 50_000) {
    crypto.getRandomValues(bits.subarray(at, at + 50_000));
  }
  const shape = { bitCount: 8 * bits.length, hashCount: 7, hash: "xxh64" };
  const onError = ({ code }) => errors.push(code);
  self.seen = await lib.openFilter("seen", () => lib.BloomFilter.fromBits(shape, bits), {
    onError,
  });
}

async function addKeys(seconds) {
  for (let i = 0; i < 5 * seconds; i++) {
    seen.add(lib.utf8(`key-${i}`));
    await new Promise((resolve) => setTimeout(resolve, 200));
  }
  await seen.flush();
}

/** Median times in ms, by the wall clock: they include the wait for the database's own thread. */
async function timeQuietCalls() {
  async function median(action) {
    const times = [];
    for (let round = 0; round < 31; round++) {
      const start = performance.now();
      await action();
      times.push(performance.now() - start);
    }
    return times.sort((a, b) => a - b)[15];
  }
  const { transaction } = IDBDatabase.prototype;
  const focus = () =>
    new Promise((resolve) => {
      IDBDatabase.prototype.transaction = function (...args) {
        IDBDatabase.prototype.transaction = transaction;
        const started = transaction.apply(this, args);
        started.addEventListener("complete", resolve);
        return started;
      };
      document.dispatchEvent(new Event("visibilitychange"));
    });
  Object.defineProperty(document, "hidden", { value: false });
  return [await median(() => seen.flush()), await median(focus)];
}

/** The process `pid` and all that it has started. */
function familyOf(pid) {
  const children = readdirSync(`/proc/${pid}/task`).flatMap(
    (thread) => procFile(pid, thread, "children").match(/\d+/g) ?? [],
  );
  return [pid, ...children.filter((child) => procFile(child, child, "stat")).flatMap(familyOf)];
}

/** Empty if the thread has ended, as a browser's helpers do at any time. */
function procFile(pid, thread, name) {
  try {
    return readFileSync(`/proc/${pid}/task/${thread}/${name}`, "utf8");
  } catch (error) {
    if (error.code === "ENOENT" || error.code === "ESRCH") return "";
    throw error;
  }
}

/** Runs `action`, and resolves to the CPU time of each process's main thread during it, in ms. */
async function cpuDuring(pids, action) {
  const read = () => pids.map((pid) => parseInt(procFile(pid, pid, "schedstat")) / 1e6);
  const before = read();
  await action();
  return read().map((after, i) => after - before[i]);
}

/** The process that runs `tab`: the only one whose main thread works hard while the tab does. */
async function processOf(tab) {
  function spin() {
    for (const end = performance.now() + 3000; performance.now() < end;);
  }
  for (let attempt = 0; attempt < 5; attempt++) {
    const pids = familyOf(process.pid);
    const times = await cpuDuring(pids, () => tab.evaluate(spin));
    const most = Math.max(...times.filter(Number.isFinite));
    const busy = pids.filter((_, i) => times[i] > most / 4);
    if (busy.length === 1) return busy[0];
  }
  throw new Error("Cannot tell which process runs the tab: others of the browser stay busy.");
}

async function measure(browser, url) {
  const [writer, idle] = [await browser.newTab(url), await browser.newTab(url)];
  for (const tab of [writer, idle]) await tab.evaluate(open);
  const pids = [await processOf(writer), await processOf(idle)];
  if (pids[0] === pids[1]) console.warn("The tabs share a thread, so each figure is their sum.");
  const seconds = Number(values.seconds);
  const adding = await cpuDuring(pids, async () => {
    await writer.evaluate(addKeys, seconds);
    await idle.evaluate(
      (total) => until(() => self.count(seen, "key", total) === total),
      5 * seconds,
    );
  });
  const [flush, focus] = await idle.evaluate(timeQuietCalls);
  const rewriting = await cpuDuring(pids, async () => {
    await writer.evaluate(() => seen.close());
    await idle.evaluate(() => seen.flush());
  });
  for (const tab of [writer, idle]) {
    const reported = await tab.evaluate(() => errors);
    if (reported.length > 0) throw new Error(`The filter reported ${reported}`);
  }
  const round = (value) => Number(value.toFixed(1));
  return {
    "empty flush, ms": round(flush),
    "focus, ms": round(focus),
    "writer, %": round(adding[0] / seconds / 10),
    "idle tab, %": round(adding[1] / seconds / 10),
    "rewrite, ms": Math.round(rewriting[0]),
    "reload, ms": Math.round(rewriting[1]),
  };
}

const server = await serve(
  staticFiles({ "/dist/": values.dist, "/": join(root, "tests/support/site") }),
);
const results = {};
for (const name of values.browsers.split(",")) {
  const browser = await drive(name);
  results[name] = await measure(browser, `${server.url}/`).finally(browser.close);
}
await server.close();
console.table(results);
