// The chapters whose figures answer at once.
import { execFileSync } from "node:child_process";
import { BloomFilter, StaticFilter, utf8 } from "bloomery";
import { root } from "../../../scripts/process.js";
import { EXPERIMENTS, figure, numberIn, useTutorial, visitExperiments, WORKER } from "./reader.js";

const tutorial = useTutorial();
const MARKUP = '<img src="x"> **b** `c`';
const node = (...args) => execFileSync(process.execPath, args, { cwd: root, encoding: "utf8" });
let page;
beforeAll(async () => {
  // These tests need no worker, and run sooner without one.
  page = await tutorial.open();
  await page.route(WORKER, (route) => route.fulfill({ status: 404 }));
});

test("an experiment that cannot start says so, and can be run again", async () => {
  await visitExperiments(page);
  for (const [id, index] of EXPERIMENTS) {
    const experiment = figure(page, id, index);
    expect(await experiment.verdict()).toMatch("Nothing was measured.");
    expect(await experiment.status()).toMatch(/^Failed: .*could not be downloaded/);
  }
  await page.unroute(WORKER);
  await figure(page, "smaller", 2).press("Measure again");
  expect(await figure(page, "smaller", 2).verdict()).toMatch("smaller than the Bloom filter");
});

describe("play", () => {
  const model = (keys) => {
    const filter = new BloomFilter({ bitCount: 64, hashCount: 3 });
    filter.addMany(keys.map((key) => utf8(key)));
    return filter;
  };

  test("shows a key's digest and positions, and the first zero that proves a no", async () => {
    const play = figure(page, "play");
    const filter = model(await play.texts(".chip"));
    const digest = Buffer.from(filter.digest(utf8("walnut"))).toString("hex");
    expect((await play.texts(".digest code")).join("")).toBe(digest);
    expect(await play.texts(".digest span > b")).toEqual(["start 27", "step 13"]);
    expect(await play.texts(".probes li > :last-child")).toEqual([
      "Bit 27 is 1, set by “olive”.",
      "Bit 40 is 0: stop here.",
      "Bit 53 need not be read.",
    ]);
    expect(await play.texts('.grid [data-meaning="no"] small')).toEqual(["40"]);
    expect(await play.texts(".grid .set")).toHaveLength(filter.stats().setBits);
    await play.press("Add");
    expect(await play.verdict()).toMatch("“walnut” really was added");
    expect(await play.texts(".grid .set small")).toContain("40");
  });

  test("finds a false positive, and names the owners of its bits", async () => {
    const play = figure(page, "play");
    await play.press("Find a false positive");
    const keys = await play.texts(".chip");
    const stranger = await play.control("textbox", "Key to look up").inputValue();
    const filter = model(keys);
    expect(keys).not.toContain(stranger);
    expect(filter.mightContain(utf8(stranger))).toBe(true);
    const owners = (bit) => keys.filter((key) => filter.positions(utf8(key)).includes(bit));
    expect(await play.texts(".probes li > :last-child")).toEqual(
      filter
        .positions(utf8(stranger))
        .map((bit) => `Bit ${bit} is 1, set by “${owners(bit).join("”, “")}”.`),
    );
  });

  test("typing starts a new key after Enter, and after the Add button", async () => {
    const play = figure(page, "play");
    const field = play.control("textbox", "Key to look up");
    await field.click();
    await page.keyboard.type("cat\ndog\nemu");
    await play.press("Add");
    await field.click();
    await page.keyboard.type("fox\n");
    expect((await play.texts(".chip")).slice(-4)).toEqual(["cat", "dog", "emu", "fox"]);
  });

  test("keeps typed markup as text, and finds a false positive of a lone key", async () => {
    const play = figure(page, "play");
    await play.press("Empty the filter");
    expect(await play.texts(".grid .set")).toEqual([]);
    await play.type("Key to look up", MARKUP);
    await page.keyboard.press("Enter");
    await play.press("Find a false positive");
    expect(await play.verdict()).toMatch("Maybe, but wrongly.");
    expect(await play.texts(".chip")).toEqual([MARKUP]);
    expect((await play.texts(".probes li"))[0]).toContain(MARKUP);
  });
});

test("source: a stale filter lies until the guard knows when to ask", async () => {
  const source = figure(page, "source");
  const counts = async () => Object.values(await source.facts()).map(Number);
  const [saved, lies, confirmed, caught, unknown] = await counts();
  expect([lies, unknown, saved + confirmed + caught]).toEqual([0, 0, 240]);
  expect(saved).toBeGreaterThan(150);
  expect(caught).toBeGreaterThan(0);
  expect(await source.verdict()).toMatch(`called for ${confirmed + caught} of 240`);

  await source.slide("The filter’s age", 20);
  await source.says("never seen the 400 newest orders");
  expect(await source.texts('.stream > [data-meaning="broken"]')).toHaveLength(
    numberIn(await source.verdict()),
  );
  await source.choose("for 10 min");
  await source.says("called for 240 of 240");
  expect(await counts()).toEqual([0, 0, 0, 0, 240]);
  await source.slide("The filter’s age", 8);
  await source.says("The filter lied");
  await source.choose("for older ids");
  await source.says("Every answer is right");
  expect((await counts())[0]).toBeGreaterThan(120);
});

test("step: a shared factor shortens the toy's walk, and never the package's", async () => {
  const rings = figure(page, "step");
  expect(await rings.texts(".ring:first-child .set")).toEqual(["0", "5"]);
  await rings.choose("16");
  const seen = [];
  for (let step = 1; step <= 9; step++) {
    await rings.slide("Step", step);
    seen.push({
      reached: (await rings.texts(".ring b")).join("/"),
      arrows: (await rings.texts(".ring:first-child path")).length,
      verdict: await rings.verdict(),
    });
  }
  expect(seen.map(({ reached }) => reached).join(" ")).toBe("7/7 7/7 7/7 4/7 7/7 7/7 7/7 2/7 7/7");
  expect(seen.map(({ arrows }) => arrows)).toEqual([16, 8, 16, 4, 16, 8, 16, 2, 16]);
  expect(await rings.texts(".ring:last-child path")).toHaveLength(16);
  for (const step of [1, 3, 5, 7, 9]) expect(seen[step - 1].verdict).toMatch("always work here");
  for (const step of [2, 6]) expect(seen[step - 1].verdict).toMatch(/factor 2.*only 8 bits/);
  await rings.choose("10");
  expect(await rings.verdict()).toMatch(/Step 9 shares no factor with 10.*step 5 fails/);
});

test("deletion: bits lose a key, counters do not, and a false positive breaks those", async () => {
  const deletion = figure(page, "deletion");
  const states = () => deletion.texts(".who .aside");
  expect(await states()).toEqual(["found", "found", "found", "found", "false positive"]);
  await deletion.press("Remove apple");
  expect(await deletion.verdict()).toMatch("“fig” vanished");

  await deletion.choose("a counter");
  expect((await deletion.texts(".total .bit")).join("")).toBe("0201011111110020");
  await deletion.press("Remove apple");
  expect(await states()).toEqual(["absent", "found", "found", "found", "absent"]);
  await deletion.press("Remove celery");
  expect(await deletion.verdict()).toMatch("refused to remove “celery”");
  await deletion.press("Put everything back");
  await deletion.press("Remove celery");
  expect(await states()).toEqual(["lost", "lost", "found", "found", "absent"]);
});

test("deletion: a member that was lost stays in the verdict after it is removed", async () => {
  const deletion = figure(page, "deletion");
  await deletion.choose("a bit");
  await deletion.press("Remove apple");
  await deletion.press("Remove fig");
  expect(await deletion.verdict()).toMatch(/“fig” vanished.*since removed “fig”.*false “no”/);
  await deletion.press("Remove cherry");
  expect(await deletion.verdict()).toMatch("“fig” and “grape” vanished");
  await deletion.choose("a counter");
  await deletion.press("Remove apple");
  await deletion.press("Remove fig");
  expect(await deletion.verdict()).toMatch("No member was harmed");
});

test("writers: the later write erases the earlier, and a union keeps both", async () => {
  const writers = figure(page, "writers");
  await writers.press("Next step");
  await writers.press("Next step");
  expect(await writers.texts(".in-shared .byte")).toEqual(["00000011", "00110000"]);
  expect(await writers.verdict()).toMatch("“fig” is lost");
  await writers.choose("build apart, then union");
  expect(await writers.texts(".in-shared .byte")).toEqual(["00000011", "00110011"]);
  expect(await writers.verdict()).toMatch("has “fig” and “mango”");
  await writers.press("Start again");
  expect(await writers.texts(".bit")).toEqual([]);
});

describe("bytes", () => {
  test("downloads the bytes that it shows, and the command opens them", async () => {
    const bytes = figure(page, "bytes");
    const file = await bytes.download("Download");
    expect(file.name).toBe("pantry.bloom");
    expect((await bytes.texts(".hex button")).join("")).toBe(file.bytes.toString("hex"));
    const bits = Buffer.from(BloomFilter.deserialize(file.bytes).bits()).toString("hex");
    expect((await bytes.texts(".hex .bits button")).join("")).toBe(bits);
    const [, , command, , ...keys] = (await bytes.texts("pre"))[0].split(" ");
    expect(node("dist/cli.js", command, file.path, ...keys)).toBe("maybe\tapple\nabsent\twalnut\n");
  });

  test("shows the package's error for each kind of damage", async () => {
    const bytes = figure(page, "bytes");
    for (const [offset, code] of [
      [0, "not-a-filter"],
      [100, "corrupt"],
      [159, "corrupt"],
    ]) {
      const byte = bytes.element.locator(`[data-offset="${offset}"]`);
      await byte.click();
      expect(await bytes.verdict()).toMatch(new RegExp(`refused as ${code}: .{20}`));
      await byte.click();
      expect(await bytes.verdict()).toMatch("loads");
    }
    await bytes.press("Cut off a byte");
    expect(await bytes.verdict()).toMatch("refused as truncated");
    expect((await bytes.download("Download")).name).toBe("damaged-pantry.bloom");
    await bytes.press("Repair");
    expect(await bytes.verdict()).toMatch("All 160 bytes");
  });

  test("loads a file of another kind, and refuses what is not a filter", async () => {
    const bytes = figure(page, "bytes");
    const keys = Array.from({ length: 500 }, (_, i) => utf8(`key-${i}`));
    const file = StaticFilter.build(keys, {
      falsePositiveRate: 1e-6,
      keyRule: "caseless",
    }).serialize();
    await bytes.upload(MARKUP, file);
    await bytes.says(`“${MARKUP}” loads`);
    expect(await bytes.texts(".hex .kind b")).toEqual(["static"]);
    await bytes.type("Ask this filter about a key", " KEY-499 ");
    expect(await bytes.verdict(1)).toMatch("Maybe.");
    await bytes.upload("page.html", "<!doctype html><title>Not found</title>");
    await bytes.says(/refused as not-a-filter.*HTML/);
    await bytes.upload("empty", "");
    await bytes.says("“empty” is refused as not-a-filter");
    await bytes.press("Back to the sample");
    expect(await bytes.verdict()).toMatch("“pantry.bloom” loads. All 160 bytes");
  });
});

describe("smaller", () => {
  /** Each equation on show: its key, the values in its slots, and its right-hand side. */
  const equations = async (figure) =>
    (await figure.table()).slice(1).map(([key, ...cells]) => ({
      key,
      slots: cells.slice(0, -1).flatMap((cell, slot) => (cell ? [slot] : [])),
      fingerprint: parseInt(cells.at(-1).slice(2), 2),
    }));
  const stored = async (figure) => (await figure.texts(".stored .bit")).map((v) => parseInt(v, 2));
  const holds = ({ slots, fingerprint }, values) =>
    slots.reduce((sum, slot) => sum ^ values[slot], 0) === fingerprint;
  let members;

  test("the steps end in slots that satisfy every member's own equation", async () => {
    const solver = figure(page, "smaller");
    const heading = async () => (await solver.texts("thead th")).at(-1);
    const prose = await page.locator('[aria-labelledby="smaller"] > p').allTextContents();
    expect(prose.find((text) => text.includes("XOR"))).toMatch("gives 1 where they differ");
    members = await equations(solver);
    await solver.press("Next step");
    expect(await solver.verdict()).toMatch("XOR the row of “fig” into the row of “peach”");
    expect((await equations(solver))[2]).toEqual({
      key: "peach ⊕\u00a0fig",
      slots: [2],
      fingerprint: 1,
    });
    expect(await solver.verdict()).toMatch(/combined row.*no key’s fingerprint.* = 001/);
    expect(await heading()).toBe("Must equal");
    for (let step = 2; step <= 9; step++) await solver.press("Next step");
    expect(await solver.verdict()).toMatch("Slot 0 is 001. The rest of the row of “grape”");
    const values = await stored(solver);
    expect(values).toEqual([1, 1, 1, 2, 6, 2]);
    expect(members.filter((member) => holds(member, values))).toHaveLength(6);
    for (const { key, fingerprint } of await equations(solver)) {
      const parts = members.filter((member) => key.split(/\s⊕\s/).includes(member.key));
      expect(parts.reduce((sum, part) => sum ^ part.fingerprint, 0)).toBe(fingerprint);
    }

    await solver.press("Next step");
    expect(await solver.verdict()).toMatch("6 of the 6 original equations hold");
    expect([await heading(), await equations(solver)]).toEqual(["Fingerprint", members]);
    expect(await stored(solver)).toEqual(values);
    expect(members).toContainEqual((await equations(figure(page, "smaller", 1)))[0]);
    await solver.press("Start again");
    expect(await equations(solver)).toEqual(members);
  });

  test("a lookup checks one equation, and a key that is forced in loses members", async () => {
    const lookup = figure(page, "smaller", 1);
    expect(await lookup.verdict()).toMatch("Maybe. 001 ⊕ 001 ⊕ 010 = 010");
    await lookup.press("lemon");
    expect(await lookup.verdict()).toMatch("Maybe, but wrongly.");
    await lookup.press("walnut");
    expect(await lookup.verdict()).toMatch(/No. 001 ⊕ 110 = 111, but .* is 110/);

    await lookup.press("Force it in");
    const values = await stored(lookup);
    const [walnut, ...lost] = await equations(lookup);
    expect(holds(walnut, values)).toBe(true);
    expect(lost).toEqual(members.filter((member) => !holds(member, values)));
    expect(await lookup.verdict()).toMatch("“grape”, “fig” and “oat” are lost");
    await lookup.type("Key to check", "oat");
    expect(await lookup.verdict()).toMatch("“oat”, a member");
  });
});

test("ends with the costs", async () => {
  const ending = await page.locator("section").last().textContent();
  expect(ending).toMatch(/O\(L \+ k\).*m bits.*9\.6 per key.*14\.4.*Do not use a filter when/);
});
