// In Chromium, from the start of an import to a first answer, each time in a new profile. Scripts
// and files are fetched beforehand: downloads depend on the network, and their sizes are reported.
import { KeyBatch, StaticFilter } from "bloomery";
import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { launchChromium } from "../support/browser.js";
import { serve, staticFiles } from "../support/server.js";
import { ISOLATED } from "./engines.js";
import { bundleOf } from "../support/size.js";
import { summarize } from "./timing.js";

const SAMPLES = 11;

/** Runs in the page. */
async function firstAnswer(entry) {
  const script = URL.createObjectURL(await (await fetch(`/${entry}.js`)).blob());
  const file = new Uint8Array(await (await fetch("/domains.bloom")).arrayBuffer());
  await new Promise((resolve) => setTimeout(resolve, 1000)); // until the new page is quiet
  const start = performance.now();
  const { asText, deserialize, BloomFilter, utf8 } = await import(script);
  let found;
  if (entry === "query") {
    found = asText(deserialize(file)).mightContain("ada@mailinator.com");
  } else {
    const filter = BloomFilter.forCapacity({ capacity: 100_000, falsePositiveRate: 0.01 });
    filter.add(utf8("key"));
    found = filter.mightContain(utf8("key"));
  }
  const time = performance.now() - start;
  if (!found) throw new Error("lost a key");
  return time * 1e6;
}

export async function startUp(folder) {
  const domains = createRequire(import.meta.url)("disposable-email-domains");
  const keys = KeyBatch.fromStrings(domains, "domain");
  const contents = {
    "blank.html": "<!doctype html>",
    "domains.bloom": StaticFilter.build(keys, { falsePositiveRate: 0.001 }).serialize(),
    "main.js": bundleOf("{ BloomFilter, utf8 }").contents,
    "query.js": bundleOf("{ deserialize, asText }", "bloomery/query").contents,
  };
  for (const [name, content] of Object.entries(contents))
    writeFileSync(join(folder, name), content);

  const server = await serve(staticFiles({ "/": folder }, ISOLATED));
  const browser = await launchChromium();
  const samples = { main: [], query: [] };
  for (let i = 0; i < SAMPLES; i++) {
    for (const entry of Object.keys(samples)) {
      const page = await browser.newPage();
      await page.goto(`${server.url}/blank.html`);
      samples[entry].push(await page.evaluate(firstAnswer, entry));
      await page.close();
    }
  }
  await browser.close();
  await server.close();
  return { main: summarize(samples.main), query: summarize(samples.query) };
}
