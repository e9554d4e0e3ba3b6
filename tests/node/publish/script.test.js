// bloomery/node, as a nightly script uses it.
import { spawnSync } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { publishFilter } from "bloomery/node";
import { bloomFile, pathOf, read, report, ROOT, write } from "../../support/command.js";

test.each([
  ["module", 'import { FilterError } from "bloomery"; import * as api from "bloomery/node";'],
  ["commonjs", 'const { FilterError } = require("bloomery"), api = require("bloomery/node");'],
])("as %s, it prints nothing, throws FilterErrors and lets the script go on", (type, imports) => {
  mkdirSync(pathOf("node_modules"));
  symlinkSync(ROOT, pathOf("node_modules/bloomery"));
  write("list.txt", "a\nB\n");
  const script = `${imports}
    (async () => {
      const built = await api.buildFilter(["list.txt"], { rate: 0.1, generation: 2 });
      const published = await api.publishFilter(built.file, { to: "site" });
      const error = await api.buildFilter(["missing.txt"]).catch((error) => error);
      const warned = [built.report, published].map(({ warnings }) => warnings.length > 0);
      console.log(JSON.stringify([warned, error instanceof FilterError, error.code]));
    })();`;
  const options = { cwd: pathOf("."), encoding: "utf8" };
  expect(
    spawnSync(process.execPath, [`--input-type=${type}`, "-e", script], options),
  ).toMatchObject({
    status: 0,
    stdout: '[[true,true],true,"file-failed"]\n',
    stderr: "",
  });
});

test("the report of publishFilter is the command's JSON", async () => {
  const files = [1, 2].map((generation) =>
    bloomFile(["a"], { capacity: 999, stamp: { generation } }),
  );
  let fromScript, fromCommand;
  for (const file of files) {
    fromScript = await publishFilter(pathOf(write("a.bloom", file)), { to: pathOf("script") });
    fromCommand = await report(["publish", "a.bloom", "--to", pathOf("command")]);
  }
  expect(fromScript.patches).toHaveLength(1);
  expect(JSON.stringify(fromScript).replaceAll("/script/", "/command/")).toBe(
    JSON.stringify(fromCommand),
  );
});

test("each kind of failure has its code", async () => {
  const file = bloomFile(["a"]);
  const to = pathOf("site");
  const codeOf = (...args) => publishFilter(...args).catch(({ code }) => code);
  write("app/manifest.json", "{}");
  expect(await codeOf({ file }, { to })).toBe("bad-option");
  expect(await codeOf(file)).toBe("bad-option");
  expect(await codeOf(file, { to, keep: -1 })).toBe("bad-option");
  expect(await codeOf(file, { to, kept: 1 })).toBe("bad-option");
  expect(await codeOf(file, { to: pathOf("app/manifest.json") })).toBe("bad-option");
  expect(await codeOf(file, { to: pathOf("app/manifest.json/site") })).toBe("file-failed");
  expect(await codeOf(file.subarray(0, -1), { to })).toBe("truncated");
  expect(await codeOf(pathOf("missing.bloom"), { to })).toBe("file-failed");
  expect(await codeOf(file, { to: pathOf("app") })).toBe("bad-manifest");
});

test("calls that overlap in one process never damage the folder", async () => {
  const calls = ["a", "b", "c"].map((key) =>
    publishFilter(bloomFile([key]), { to: pathOf("site") }),
  );
  const outcomes = await Promise.allSettled(calls);
  const published = outcomes.flatMap(({ value }) => value?.checksum ?? []);
  const { current, previous } = JSON.parse(read("site/manifest.json"));
  expect([current, ...previous].map(({ checksum }) => checksum).sort()).toEqual(published.sort());
  for (const { reason } of outcomes) expect(reason?.code ?? "locked").toBe("locked");
});
