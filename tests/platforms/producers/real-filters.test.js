// The real Guava, Go library and Spark build filters, and the packed package queries them in Chromium.
//
// A producer runs in a folder with members.TYPE and others.TYPE, one key a line. For each filter it
// writes NAME.bin, and NAME.answers with its own answer, 0 or 1, for each of the others.
import { buildSync } from "esbuild";
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../../scripts/process.js";
import { createProject, execute } from "../../support/package/install.js";
import { launchChromium } from "../../support/browser.js";
import { seeded } from "../../support/random.js";
import { serve, staticFiles } from "../../support/server.js";
import { producerEnvironment } from "./environment.js";

const [MEMBERS, OTHERS] = [20_000, 5000];
const here = (name) => join(root, "tests/platforms/producers", name);

const next = seeded(1);
const below = (limit) => Math.floor(next() * limit);
const CHARACTERS = [..."abcdefghXYZ019@.-_ éñжλ中語€😀"];
const KEY_MAKERS = {
  // Every length of tail, and every width of UTF-8.
  string: (i) =>
    i +
    Array.from({ length: below(50) }, () => CHARACTERS[below(CHARACTERS.length)]).join("") +
    "!",
  int32: (i) => String(Math.imul(i, 0x9e3779b1)),
  int64: (i) => String(BigInt.asIntN(64, BigInt(i) * 0x9e3779b97f4a7c15n)),
};
/** For each type, the members and the others. */
const LISTS = Object.fromEntries(
  Object.entries(KEY_MAKERS).map(([type, keyAt]) => {
    const keys = Array.from({ length: MEMBERS + OTHERS }, (_, i) => keyAt(i));
    return [type, [keys.slice(0, MEMBERS), keys.slice(MEMBERS)]];
  }),
);

/** A file that is sized for its keys. By default, its name is its key type. */
const sized = (name, fields) => ({
  name,
  keyType: name,
  list: /int\d\d/.exec(name)?.[0] ?? "string",
  hasFalsePositives: true,
  ...fields,
});
const ofStrings = (name, shape) => sized(name, { keyType: "string", shape });
/** A file with far more bits than its keys need. */
const sparse = (name, bitCount) => ({ ...ofStrings(name, { bitCount }), hasFalsePositives: false });

// Each "large" has over 2^32 bits.
const PRODUCERS = [
  {
    format: "guava",
    command: ["java", "-Xmx2g", here("Produce.java")],
    refusal: /Java object serialization.*writeTo/,
    files: [
      ...["string", "utf16", "int32", "int64"].map((name) => sized(name)),
      ofStrings("strategy0", { version: 0 }),
      sparse("large", 4_478_299_840),
    ],
  },
  {
    format: "go",
    command: ["go", "run", here("produce.go")],
    refusal: /JSON.*WriteTo/,
    files: [
      ...["string", "int32-be", "int64-be"].map((name) => sized(name)),
      ofStrings("longer-array", { bitCount: 160_001 }),
      sparse("large", 4_500_000_001),
    ],
  },
  {
    format: "spark",
    command: ["spark-submit", here("produce.py")],
    files: [
      ...["int64", "xxhash64-string", "xxhash64-int32", "xxhash64-int64"].map((name) =>
        sized(name),
      ),
      ofStrings("string", { version: 2 }),
      ofStrings("version1", { version: 1 }),
      sized("int32", { keyType: "int64" }),
      // The limit that docs/foreign.md warns of, and its remedy.
      sparse("capped", 2 ** 26),
      sparse("uncapped", 81_423_680),
      sparse("large", 4_500_000_000),
    ],
  },
];

let project, env, browser, server;
beforeAll(async () => {
  project = await createProject();
  env = producerEnvironment(project);
  cpSync(here("page.js"), join(project, "foreign-page.js"));
  cpSync(join(root, "tests/support/foreign-keys.js"), join(project, "foreign-keys.js"));
  buildSync({
    entryPoints: [join(project, "foreign-page.js")],
    nodePaths: [join(root, "node_modules")], // for xxhash-wasm
    bundle: true,
    format: "esm",
    outfile: join(project, "bundle.js"),
  });
  writeFileSync(join(project, "index.html"), "<!doctype html>");
  [browser, server] = await Promise.all([launchChromium(), serve(staticFiles({ "/": project }))]);
});
afterAll(async () => {
  await browser?.close();
  await server?.close();
  if (project) rmSync(project, { recursive: true });
});

async function inChromium(request) {
  const page = await browser.newPage();
  try {
    await page.goto(`${server.url}/`);
    await page.evaluate('import("/bundle.js").then(() => {})');
    return await page.evaluate((given) => globalThis.queryFile(given), request);
  } finally {
    await page.close();
  }
}

describe.each(PRODUCERS)("$format", ({ format, command, files, refusal }) => {
  let cwd;
  beforeAll(async () => {
    mkdirSync((cwd = join(project, `from-${format}`)));
    for (const [type, [members, others]] of Object.entries(LISTS)) {
      writeFileSync(join(cwd, `members.${type}`), members.join("\n") + "\n");
      writeFileSync(join(cwd, `others.${type}`), others.join("\n") + "\n");
    }
    await execute(command[0], command.slice(1), { cwd, env });
  });
  afterAll(() => rmSync(cwd, { recursive: true }));

  const urlOf = (name) => `/from-${format}/${name}.bin`;

  test.each(files)("$name gives the producer's answers in Chromium", async (file) => {
    const { name, keyType, list, shape, hasFalsePositives } = file;
    const expected = readFileSync(join(cwd, `${name}.answers`), "utf8");
    expect([expected.length, expected.includes("1")]).toEqual([OTHERS, hasFalsePositives]);
    expect(
      await inChromium({ url: urlOf(name), format, keyType, lists: LISTS[list] }),
    ).toMatchObject({
      ...shape,
      answers: ["1".repeat(MEMBERS), expected],
    });
  });

  test.each(files.filter(({ shape }) => !shape))(
    "verify finds the key type of $name",
    async (file) => {
      const verify = (...options) =>
        execute(
          join(project, "node_modules/.bin/bloomery"),
          [
            "verify",
            `${file.name}.bin`,
            `members.${file.list}`,
            "--format",
            "lines",
            "--from",
            format,
            ...options,
          ],
          { cwd },
        );
      const wrong = file.keyType === "string" ? "utf16" : "string";
      await expect(verify("--key-type", wrong)).rejects.toThrow(`Pass --key-type ${file.keyType}`);
      expect(await verify("--key-type", file.keyType)).toMatch(/20,000 keys found/);
    },
  );

  if (refusal) {
    test("the other form of a filter is refused, with what to write instead", async () => {
      const { error } = await inChromium({ url: urlOf("refused"), format });
      expect(error).toMatch(refusal);
    });
  }
});
