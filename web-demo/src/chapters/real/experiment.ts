import { BloomFilter, deserialize, KeyBatch, type KeyRule, StaticFilter } from "bloomery";
import { countMatches, measurement } from "../../experiments/measure.js";
import { numberedKeys } from "../../sample.js";
import { type List, ListError, readList, SEPARATOR } from "./read-list.js";

const PROBES = 200_000;

export interface ListSettings {
  file: File;
  kind: "static" | "bloom";
  falsePositiveRate: number;
  keyRule: KeyRule;
  asLines: boolean;
}

function build(keys: KeyBatch, { kind, falsePositiveRate, keyRule }: ListSettings) {
  // Building the static filter is also the cheapest way to count the distinct keys.
  const fixed = StaticFilter.build(keys, { falsePositiveRate, keyRule });
  const distinct = fixed.keyCount;
  const filter =
    kind === "static"
      ? fixed
      : BloomFilter.forCapacity({ capacity: distinct, falsePositiveRate, keyRule });
  if (filter.kind === "bloom") filter.addMany(keys);
  const bytes = filter.serialize();
  fixed.dispose();
  filter.dispose();
  return { bytes, distinct };
}

export async function* buildFromList(settings: ListSettings) {
  const { file, keyRule, asLines } = settings;
  let list: List;
  try {
    list = await readList(file, keyRule, asLines);
  } catch (error) {
    if (error instanceof ListError)
      return { refusal: { problem: error.problem, place: error.place } };
    throw error;
  }
  yield { progress: 0.3 };
  const keys = KeyBatch.fromStrings(list.keys, keyRule);
  yield { progress: 0.5 };
  const { bytes, distinct } = build(keys, settings);
  yield { progress: 0.8 };

  const loaded = deserialize(bytes);
  const found = countMatches(loaded, keys);
  // A list of lines cannot hold a key with a line end in it.
  const hits = countMatches(loaded, numberedKeys("not\nlisted", PROBES, 0, keyRule));
  loaded.dispose();
  const report = {
    bytes,
    distinct,
    found,
    read: keys.length,
    measured: measurement(hits, PROBES),
    format: list.format,
    blankLines: list.blankLines,
    firstKeys: list.keys.slice(0, 3),
    severalWords: list.keys.filter((key) => SEPARATOR.test(key.trim()) || key.trim().includes(" "))
      .length,
    withCapitals:
      keyRule === "caseless" ? 0 : list.keys.filter((key) => key !== key.toLowerCase()).length,
  };
  return { report };
}
