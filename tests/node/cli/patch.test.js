import {
  bloomFile,
  namesIn,
  numbered,
  read,
  refusal,
  report,
  write,
} from "../../support/command.js";

const day = (number) =>
  bloomFile(numbered("key", 5000 + 50 * number), { capacity: 6000, hash: "xxh64" });

beforeEach(() => {
  for (const number of [0, 1, 2]) write(`day${number}`, day(number));
});

test("patches in order give the new file byte for byte, in place too", async () => {
  const made = await report("diff day0 day1 -o first");
  expect(made).toMatchObject({ patchBytes: read("first").length, warnings: [] });
  expect(made.patchBytes).toBeLessThan(made.fileBytes / 10);
  await report("diff day1 day2 -o second");
  expect(await report("patch day0 first second -o day0")).toMatchObject({ applied: 2 });
  expect(read("day0")).toEqual(day(2));
  expect(await report("patch day0 second -o day0")).toMatchObject({ applied: 0 });
  expect(read("day0")).toEqual(day(2));
});

test("a patch that is skipped, damaged or no patch is named, and nothing is written", async () => {
  await report("diff day1 day2 -o second");
  write("cut", read("second").subarray(0, -1));
  expect(await refusal("patch day0 second -o out")).toMatch(/^bloomery: second: /);
  expect(await refusal("patch day1 second cut -o day1")).toMatch(/^bloomery: cut: /);
  expect(await refusal("patch day1 day2 -o out")).toMatch(/^bloomery: day2: /);
  expect(namesIn()).not.toContain("out");
  expect(read("day1")).toEqual(day(1));
});

test("diff refuses a damaged file, keeps its inputs, and says when a patch saves nothing", async () => {
  write("cut", day(1).subarray(0, -1));
  expect(await refusal("diff day0 cut -o out")).toMatch(/^bloomery: cut: /);
  expect(await refusal("diff day0 day1 -o day1")).toMatch(/also an input/);
  write("other", bloomFile(numbered("other", 4000), { hash: "xxh64" }));
  expect((await report("diff day0 other -o out")).warnings).toEqual([
    expect.stringMatching(/saves little/),
  ]);
});
