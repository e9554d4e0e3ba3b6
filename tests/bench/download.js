// `npm run bench:download`: what a page downloads to check a list of domains, library included. It
// prints the README's table, and the list size from which bloomery is the smallest.
import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { gzipSync } from "node:zlib";
import { BloomFilter } from "bloomfilter";
import { KeyBatch, StaticFilter } from "bloomery";
import { asText, deserialize } from "bloomery/query";
import { seeded } from "../support/random.js";
import { bundleOf } from "../support/size.js";

const RATE = 0.001;
const TABLE_SIZES = [1000, 10_000, 120_000];
/** The search for the break-even size tries every multiple of the step, up to the limit. */
const SEARCH_STEP = 100;
const SEARCH_LIMIT = 20_000;

// Each contender ships its smallest form. `load` does what a page would do with that file.
const set = {
  name: "A `Set`, from sorted lines",
  libraryBytes: 0,
  build: (domains) => Buffer.from(domains.toSorted().join("\n")),
  load(file) {
    const domains = new Set(file.toString().split("\n"));
    return (domain) => domains.has(domain);
  },
};

const bloomfilter = {
  name: "`bloomfilter`, from its raw bits",
  libraryBytes: bundleOf("{ BloomFilter }", "bloomfilter").gzipped,
  build(domains) {
    const filter = BloomFilter.withTargetError(domains.length, RATE);
    for (const domain of domains) filter.add(domain);
    return new Uint8Array(filter.buckets.buffer);
  },
  load(file, keyCount) {
    const { k } = BloomFilter.withTargetError(keyCount, RATE);
    const filter = new BloomFilter(new Uint32Array(file.buffer), k);
    return (domain) => filter.test(domain);
  },
};

// The rule is `host`, not `domain`, because the others match only whole names too.
const bloomery = {
  name: "`bloomery/query`, with a static filter",
  libraryBytes: bundleOf("{ fetchFilter, asText }", "bloomery/query").gzipped,
  build: (domains) =>
    StaticFilter.build(KeyBatch.fromStrings(domains, "host"), {
      falsePositiveRate: RATE,
    }).serialize(),
  load: (file) => asText(deserialize(file)).mightContain,
};

/** The list in a fixed random order, so that its first n domains are a fair sample. */
function shuffledDomains() {
  const random = seeded(1);
  return [...new Set(createRequire(import.meta.url)("disposable-email-domains"))]
    .map((domain) => ({ domain, order: random() }))
    .sort((a, b) => a.order - b.order)
    .map(({ domain }) => domain);
}

const allDomains = shuffledDomains();

function downloadBytes(contender, keyCount) {
  const domains = allDomains.slice(0, keyCount);
  assert.equal(domains.length, keyCount);
  const file = contender.build(domains);
  assert(domains.every(contender.load(file, keyCount)), `${contender.name} missed a member`);
  return contender.libraryBytes + gzipSync(file).length;
}

/** The smallest size from which bloomery is smaller at every size that is tried. */
function breakEven(rival) {
  const wins = (keyCount) => downloadBytes(bloomery, keyCount) < downloadBytes(rival, keyCount);
  assert(wins(SEARCH_LIMIT), `${rival.name} is still smaller at ${SEARCH_LIMIT} domains`);
  let keyCount = SEARCH_LIMIT;
  while (keyCount > SEARCH_STEP && wins(keyCount - SEARCH_STEP)) keyCount -= SEARCH_STEP;
  return keyCount;
}

const grouped = (count) => count.toLocaleString("en");
const kB = (bytes) => `${(bytes / 1000).toFixed(1)} kB`;
const printRow = (cells) => console.log(`| ${cells.join(" | ")} |`);

const header = ["Domains", ...TABLE_SIZES.map(grouped), "Library alone"];
printRow(header);
printRow(header.map(() => "---"));
for (const contender of [set, bloomfilter, bloomery]) {
  printRow([
    contender.name,
    ...TABLE_SIZES.map((keyCount) => kB(downloadBytes(contender, keyCount))),
    kB(contender.libraryBytes),
  ]);
}
console.log("\nbloomery is the smaller download:");
for (const rival of [set, bloomfilter]) {
  console.log(`- from ${grouped(breakEven(rival))} domains, against: ${rival.name}`);
}
