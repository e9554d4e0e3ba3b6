import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { observe } from "./api-program.js";

const expected = JSON.parse(readFileSync(new URL("api-observed.json", import.meta.url)));

test.each(["bloomery", "bloomery/no-wasm"])("%s gives the released results", async (entry) => {
  expect(await observe(await import(entry))).toEqual(expected);
});

test.each(["bloomery/storage", "bloomery/no-wasm/storage"])("%s has its functions", (entry) => {
  const names = ["deleteFilter", "deleteRemoteFilter", "openFilter", "openRemoteFilter"];
  const storage = createRequire(import.meta.url)(entry);
  expect(names.filter((name) => typeof storage[name] === "function")).toEqual(names);
});
