import { deserialize, StaticFilter, utf8 } from "bloomery";
import {
  asLines,
  bloomFile,
  namesIn,
  numbered,
  read,
  refusal,
  report,
  write,
} from "../../support/command.js";

const KEYS = numbered("key", 900);

test("parts merge to the bytes of one build, an empty one among them", async () => {
  const parts = { a: KEYS.slice(0, 500), b: KEYS.slice(400), c: [] };
  for (const [name, keys] of Object.entries(parts)) {
    await report(`build - -o ${name} --capacity 900 --allow-empty`, asLines(keys));
  }
  expect((await report("merge a b c -o a")).warnings).toEqual([]);
  expect(read("a")).toEqual(bloomFile(KEYS));
});

test("the result takes the oldest time, and the generation that is given", async () => {
  write("a", bloomFile(["a"], { capacity: 10, stamp: { generation: 1, asOf: 200 } }));
  write("b", bloomFile(["b"], { capacity: 10, stamp: { generation: 2, asOf: 100 } }));
  await report("merge a b -o out --generation 9");
  expect(deserialize(read("out")).stamp).toEqual({ generation: 9, asOf: 100 });
});

test("parts that were each sized for their own keys merge with a warning", async () => {
  write("a", bloomFile(KEYS.slice(0, 450)));
  write("b", bloomFile(KEYS.slice(450)));
  expect((await report("merge a b -o out")).warnings).toEqual([
    expect.stringMatching(/overloaded/),
  ]);
});

test("files that cannot merge are named", async () => {
  write("a", bloomFile(KEYS));
  write("small", bloomFile(["a"]));
  write("fixed", StaticFilter.build([utf8("a")], { falsePositiveRate: 0.01 }).serialize());
  expect(await refusal("merge a small -o out")).toMatch(/small does not fit a: .*--capacity/);
  expect(await refusal("merge a fixed -o out")).toMatch(/fixed is a static filter/);
  expect(namesIn()).not.toContain("out");
});
