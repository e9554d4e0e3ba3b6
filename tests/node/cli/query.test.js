import { once } from "node:events";
import { asLines, bloomFile, numbered, run, start, write } from "../../support/command.js";

beforeEach(() => {
  write("file", bloomFile(["Bücher", "-x", "-", "a,b"], { keyRule: "caseless", capacity: 1000 }));
});

test("keys are spelled by the file's rule, and echoed as given", async () => {
  expect(await run(["query", "file", " BU\u0308CHER", "other", ""])).toMatchObject({
    status: 0,
    stdout: "maybe\t BU\u0308CHER\nabsent\tother\nabsent\t\n",
    stderr: "",
  });
});

test("the status is 1 when every key is absent", async () => {
  expect(await run("query file one two")).toMatchObject({
    status: 1,
    stdout: "absent\tone\nabsent\ttwo\n",
  });
  expect(await run("query file")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/no keys/),
  });
});

test("after --, a dash is part of a key", async () => {
  expect((await run("query file -- -x")).stdout).toBe("maybe\t-x\n");
  expect((await run("query file -- -")).stdout).toBe("maybe\t-\n");
});

test("standard input is lines, unless a column is asked for", async () => {
  expect((await run("query file", "\ufeffa,b\r\n\r\nc,d")).stdout).toBe(
    "maybe\ta,b\nabsent\tc,d\n",
  );
  expect((await run("query file - --column name", "id,name\n1,bücher\n")).stdout).toBe(
    "maybe\tbücher\n",
  );
});

test("--json is one document, with the keys exact", async () => {
  const { stdout } = await run("query file --json", "bücher\n\x1b\x9b\n");
  expect(JSON.parse(stdout)).toMatchObject({
    results: [
      { key: "bücher", answer: "maybe" },
      { key: "\x1b\x9b", answer: "absent" },
    ],
    maybe: 1,
    absent: 1,
  });
  expect(JSON.parse((await run("query file --json")).stdout).results).toEqual([]);
});

test("each line is answered before the next is read", async () => {
  const { child, done } = start("query file");
  for (const [line, answer] of [
    ["-\n", "maybe\t-\n"],
    ["z\n", "absent\tz\n"],
  ]) {
    child.stdin.write(line);
    expect(String((await once(child.stdout, "data"))[0])).toBe(answer);
  }
  child.stdin.end();
  expect((await done).status).toBe(0);
});

test("a reader that leaves ends the command quietly, though input is still open", async () => {
  const { child, done } = start("query file");
  child.stdin.write(asLines(numbered("key", 200_000)));
  await once(child.stdout, "data");
  child.stdout.destroy();
  expect(await done).toMatchObject({ status: 0, stderr: "" });
});
