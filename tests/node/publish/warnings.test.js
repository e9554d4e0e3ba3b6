// A nightly job that goes wrong without failing must say so, with a cure that works.
import { buildFilter, publishFilter } from "bloomery/node";
import { asLines, numbered, pathOf, write } from "../../support/command.js";

/** Builds `count` keys and publishes them. A high rate is the quickest to measure. */
async function night(count, { prefix = "key", keep, ...options } = {}) {
  const list = pathOf(write("list.txt", asLines(numbered(prefix, count))));
  const { file } = await buildFilter([list], { hash: "xxh64", rate: 0.05, ...options });
  return publishFilter(file, { to: pathOf("site"), keep });
}

const only = (pattern) => [expect.stringMatching(pattern)];

test("without --capacity there is no patch; with it there is one, and no warning", async () => {
  await night(3000);
  const { patches, warnings } = await night(3030);
  expect(patches).toEqual([]);
  expect(warnings).toEqual(only(/capacity` changed from 3,000 to 3,030.*a fixed `capacity/));
  await night(3060, { capacity: 4000 });
  const cured = await night(3090, { capacity: 4000 });
  expect(cured.warnings).toEqual([]);
  expect(cured.patches[0].patchBytes).toBeLessThan(cured.fileBytes / 5);
});

test.each([
  [{ salt: "01".repeat(16) }, /salt` changed/],
  [{ rate: 0.04 }, /rate` changed from 5% to 4%/],
  [{ hash: "blake2b" }, /hash` changed from xxh64 to blake2b/],
  [{ prefix: "other" }, /a large share of the keys changed/],
  [{ kind: "static", capacity: undefined }, /static filter.*kind: "bloom".*keep: 0/],
])("a change of %j is named as the reason for no patch", async (change, reason) => {
  await night(3000, { capacity: 3000 });
  expect((await night(3000, { capacity: 3000, ...change })).warnings).toEqual(only(reason));
});

test("with --keep 0, nothing is said about patches", async () => {
  expect((await night(3000, { keep: 0 })).warnings).toEqual([]);
  expect((await night(3030, { keep: 0, kind: "static" })).warnings).toEqual([]);
});

test.each([{}, { generation: 2 }])(
  "a new folder draws a warning for the stamp %j",
  async (stamp) => {
    expect((await night(10, stamp)).warnings).toEqual(only(/no earlier file.*keep the folder/));
  },
);

test("a new folder is expected for generation 1", async () => {
  expect((await night(10, { generation: 1 })).warnings).toEqual([]);
});

test.each([{ kind: "static" }, { capacity: 3000 }])(
  "a list that shrinks draws a warning, and the advised --min-keys stops it: %j",
  async (settings) => {
    const options = { ...settings, keep: 0 };
    await night(3000, options);
    expect((await night(2000, options)).warnings).toEqual([]);
    const { warnings } = await night(1, options);
    expect(warnings).toEqual(only(/about 1 key, and the last one had about [12],\d{3}\b/));
  },
);
