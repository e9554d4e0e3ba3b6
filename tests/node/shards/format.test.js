// tests/fixtures/shards-v1 is frozen: every release must give the same answers for it.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { openShardedFilter } from "bloomery/query";
import { named } from "../../support/keys.js";
import { readFilter } from "../../support/specification.js";
import { serve, staticFiles } from "../../support/server.js";
import { hashOf, manifestOf, shardName, shardNumber } from "../../support/shards/files.js";

const FOLDER = fileURLToPath(new URL("../../fixtures/shards-v1", import.meta.url));
const [members, probes] = [named("member", 1000), named("probe", 1000)];
const MATCHING_PROBES = [115, 331, 346, 360, 365, 460, 469, 557, 626, 723, 865, 886, 984];
const indexesOfMatches = (answers) => [...answers].flatMap((answer, i) => (answer ? [i] : []));

test("the frozen folder opens, and gives the same answers", async () => {
  const server = await serve(staticFiles({ "/": FOLDER }));
  try {
    const filter = await openShardedFilter(`${server.url}/manifest.json`);
    expect(filter).toMatchObject({
      kind: "sharded",
      keyRule: "caseless",
      stamp: { generation: 2, asOf: Date.UTC(2020, 0, 31) },
    });
    expect(indexesOfMatches(await filter.mightContainMany(members))).toHaveLength(1000);
    expect(indexesOfMatches(await filter.mightContainMany(probes))).toEqual(MATCHING_PROBES);
  } finally {
    await server.close();
  }
});

test("a reader written from the format's page gives them too", () => {
  const manifest = manifestOf(FOLDER);
  const shards = Array.from({ length: manifest.shardCount }, (_, number) => {
    const bytes = readFileSync(join(FOLDER, shardName(manifest, number)));
    const file = bytes.subarray(8);
    expect([
      bytes.toString("hex", 0, 8),
      file.toString("hex", 24, 32),
      file.readUInt32LE(32),
      file.readUInt32LE(36),
    ]).toEqual(["89424c530d0a1a0a", manifest.build, manifest.shardCount, number]);
    return readFilter(new Uint8Array(file));
  });
  const mightContain = (key) => shards[shardNumber(key, manifest)](hashOf(key));
  expect(members.every(mightContain)).toBe(true);
  expect(indexesOfMatches(probes.map(mightContain))).toEqual(MATCHING_PROBES);
});
