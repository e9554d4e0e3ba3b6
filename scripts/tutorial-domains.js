// Builds the filter of disposable email domains that the sign-up form loads.
import { mkdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { deserialize, KeyBatch, StaticFilter } from "bloomery";

/** Large providers, where one false positive would be met by a great many people. */
const NEVER_FLAG = [
  ...["gmail.com", "outlook.com", "hotmail.com", "yahoo.com", "icloud.com", "proton.me"],
  ...["qq.com", "163.com", "126.com", "foxmail.com"],
];

/**
 * Writes domains.bloom, and domains.json with what the page cannot read from the filter.
 * @param {string} folder
 */
export function writeDomainFilter(folder) {
  const require = createRequire(import.meta.url);
  /** @type {string[]} */
  const domains = require("disposable-email-domains");
  const keyRule = "caseless";
  const keys = KeyBatch.fromStrings(domains, keyRule);
  const exclude = KeyBatch.fromStrings(NEVER_FLAG, keyRule);
  const file = StaticFilter.build(keys, { falsePositiveRate: 0.001, keyRule, exclude }).serialize();
  const lost = deserialize(file).mightContainMany(keys).indexOf(0);
  if (lost >= 0)
    throw new Error(`The domain filter denies ${domains[lost]}, which is on its list.`);

  const list = Buffer.from(domains.join("\n"));
  const sizes = { listBytes: list.length, gzippedListBytes: gzipSync(list, { level: 9 }).length };
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "domains.bloom"), file);
  writeFileSync(join(folder, "domains.json"), JSON.stringify(sizes));
}
