// A month of a real blocklist, published each night, and followed by the recipe's extension.
import { cpSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { asText, deserialize } from "bloomery";
import { buildFilter, publishFilter } from "bloomery/node";
import { buildSync } from "esbuild";
import { root } from "../../scripts/process.js";
import { pointAt, startExtension } from "../support/extension.js";
import { DAYS, listHistory, PURGE_DAY } from "../support/list-history.js";
import { createProject } from "../support/package/install.js";
import { runSamples } from "../support/sample-runners.js";
import { EXTENSION_PAGE } from "../support/samples.js";
import { serve, staticFiles } from "../support/server.js";

const SLOW = 900_000;
const history = listHistory(47_500);
const asOfDay = (day) => Date.UTC(2025, 0, 1 + day);
/** Names below listed ones, and listed ones themselves. */
const ALLOWED = history[0].names.slice(0, 60).map((name, i) => (i % 2 ? name : `good.${name}`));
const SUFFIXES = ["co.uk", "com.au", "github.io"].map((suffix) => `unlisted.${suffix}`);

let project, server;
/** For each day: the file, the report of `publish`, and the folder as it then was. */
const published = [];
const host = { folder: undefined, isOffline: false, downloads: [], refused: 0 };

beforeAll(async () => {
  project = await createProject();
  const [list, allow, live] = ["list.txt", "allow.txt", "live"].map((name) => join(project, name));
  writeFileSync(allow, ALLOWED.join("\n"));
  for (const [day, { names }] of history.entries()) {
    writeFileSync(list, names.join("\n"));
    const { file } = await buildFilter([list], {
      ...{ kind: "patchable", keys: "domain", rate: 0.0001, allow },
      ...{ generation: day + 1, asOf: asOfDay(day) },
    });
    const report = await publishFilter(file, { to: live });
    const folder = join(project, `day-${day}`);
    cpSync(live, folder, { recursive: true });
    published.push({ file, report, folder });
  }

  server = await serve((request, response) => {
    if (host.isOffline) {
      host.refused++;
      return response.destroy();
    }
    const type = request.url.split(".").at(-1);
    if (type !== "json") host.downloads.push(type);
    staticFiles({ "/filters/domains/": host.folder })(request, response);
  });
  await runSamples(join(root, EXTENSION_PAGE), { cwd: project });
  pointAt(join(project, "extension"), server.url);
}, SLOW);

afterAll(async () => {
  await server?.close();
  if (project) rmSync(project, { recursive: true });
});

beforeEach(() => Object.assign(host, { isOffline: false, downloads: [], refused: 0 }));

test("every file and every night's patch is small, and a larger patch is explained", () => {
  const rises = [];
  for (const [day, { file, report }] of published.entries()) {
    const { added, removed } = history[day];
    const { keyCount, precision } = deserialize(file);
    // The allowed names take 24 bytes each.
    expect((8 * (file.length - 24 * 30)) / keyCount).toBeLessThanOrEqual(16.6);
    if (day === 0) continue;
    const gained = precision - deserialize(published[day - 1].file).precision;
    expect(report.diagnostics.map(({ code }) => code)).toEqual(gained ? ["changed-precision"] : []);
    if (gained > 0) rises.push(day);
    const forPrecision = gained > 0 ? keyCount / 8 : 0;
    const bound = 3.5 * added.length + 1.6 * removed.length + 250 + forPrecision;
    expect(report.patches[0].patchBytes).toBeLessThanOrEqual(bound);
  }
  expect(rises).toHaveLength(1);
  expect(history[PURGE_DAY].removed.length).toBeGreaterThan(15_000);
});

/** The right answer, from the list itself. */
function isListed(name, listed) {
  const labels = name.split(".");
  const covering = labels.slice(1).map((_, i) => labels.slice(i).join("."));
  return (
    !covering.some((each) => ALLOWED.includes(each)) && covering.some((each) => listed.has(each))
  );
}

/** Waits for the extension to have the list of `day`, and checks it on what changed since `before`. */
async function expectDay(extension, day, before = day - 1) {
  await extension.until(async () => (await extension.check([])).asOf === asOfDay(day));
  const changed = history
    .slice(before + 1, day + 1)
    .flatMap(({ added, removed }) => [...added.slice(0, 1500), ...removed.slice(0, 1500)]);
  const nearAllowed = ALLOWED.flatMap((name) => [
    name,
    `www.${name}`,
    name.replace("good.", "bad."),
  ]);
  const names = [...changed, ...history[day].names.slice(0, 300), ...nearAllowed, ...SUFFIXES];
  const urls = names.map((name) => `https://${name}/login`);
  const { listed } = await extension.check(urls);

  const publisher = asText(deserialize(published[day].file));
  expect(listed).toEqual(Array.from(publisher.mightContainMany(urls), Boolean));
  const list = new Set(history[day].names);
  expect(names.filter((name, i) => !listed[i] && isListed(name, list))).toEqual([]);
  const byChance = names.filter((name, i) => listed[i] && !isListed(name, list));
  expect(byChance.length).toBeLessThanOrEqual(3);
  expect(byChance.filter((name) => [...nearAllowed, ...SUFFIXES].includes(name))).toEqual([]);
}

test(
  "the extension follows the month through restarts, missed days and a day offline",
  async () => {
    const start = () => startExtension(join(project, "extension"), join(project, "profile"));
    let held = 0;
    host.folder = published[0].folder;
    let extension = await start();
    /** `wake` makes the extension look for the list of `day`. It must need just one download. */
    async function follow(day, download, wake = () => extension.ringAlarm()) {
      host.folder = published[day].folder;
      await wake();
      await expectDay(extension, day, held);
      expect([day, host.downloads.splice(0)]).toEqual([day, [download]]);
      held = day;
    }
    async function restart() {
      await extension.close();
      extension = await start();
    }

    try {
      await follow(0, "bloom");
      await extension.expectBadge(`https://www.${history[0].names[100]}/`, "!");
      for (const day of [1, 2, 3]) await follow(day, "patch");
      await follow(4, "patch", () => extension.stopWorker());
      await follow(5, "patch", restart);
      await follow(9, "patch", restart);

      // Day 10 passes offline, with a restart.
      Object.assign(host, { folder: published[10].folder, isOffline: true });
      await restart();
      await extension.until(() => host.refused > 0);
      await expectDay(extension, 9);
      await extension.expectBadge(`https://${history[9].added[0]}/`, "!");
      host.isOffline = false;

      for (let day = 11; day <= 20; day++) await follow(day, "patch");
      await follow(28, "bloom", restart); // The folder keeps patches from the last seven files.
      for (let day = 29; day <= DAYS; day++) await follow(day, "patch");
    } finally {
      await extension.close();
    }
  },
  SLOW,
);

describe("with an extension's default policy", () => {
  async function inVariant(name, change, use) {
    const folder = join(project, name);
    cpSync(join(project, "extension"), folder, { recursive: true });
    const path = join(folder, "manifest.json");
    const manifest = JSON.parse(readFileSync(path, "utf8"));
    writeFileSync(path, JSON.stringify({ ...manifest, content_security_policy: undefined }));
    change(folder);
    host.folder = published[0].folder;
    const extension = await startExtension(folder, `${folder}-profile`);
    await use(extension).finally(() => extension.close());
  }

  test("the engine does not start, and no site is called unlisted", () =>
    inVariant(
      "forbidden",
      () => {},
      async (extension) => {
        expect(await extension.check([])).toEqual({ error: "engine-unavailable" });
        await extension.expectBadge("https://unlisted.example/", "?");
      },
    ));

  test("a bundle of bloomery/no-wasm/query follows patches", () => {
    const bundle = (folder) =>
      buildSync({
        stdin: { contents: 'export * from "bloomery/no-wasm/query";', resolveDir: project },
        ...{ bundle: true, format: "esm", outfile: join(folder, "query.min.js") },
      });
    return inVariant("no-wasm", bundle, async (extension) => {
      await expectDay(extension, 0);
      host.folder = published[1].folder;
      await extension.ringAlarm();
      await expectDay(extension, 1);
      expect(host.downloads).toEqual(["bloom", "patch"]);
    });
  });
});
