// Builds the reader's list into the same file as `bloomery build` would, with the command's reader.
import {
  BlockedBloomFilter,
  BloomFilter,
  deserialize,
  FilterError,
  KeyBatch,
  type KeyRule,
  StaticFilter,
} from "bloomery";
import type { DomainScreen } from "../../../../ts/node/build/domains.js";
import type { ListOptions } from "../../../../ts/node/lists/settings.js";
import { type ListReader, readList } from "../../../../ts/node/lists/read.js";
import { countMatches, measurement, type Progress } from "../../experiments/measure.js";
import { hex } from "../../format.js";
import { onDemand } from "../../on-demand.js";
import type { ListResult, ListSettings } from "./experiment.js";
import { type FilterOptions, MAX_ENTRIES, MAX_KEY_BYTES } from "./options.js";

type Steps = AsyncGenerator<Progress<ListResult>, ListResult>;

const PROBES = 200_000;
const FIRST_KEYS = 3;
/** The share of the progress bar that reading takes. */
const READING = 0.7;

const keyText = (key: Uint8Array, rule: KeyRule) =>
  rule === "hex" ? hex(key) : new TextDecoder("utf-8", { ignoreBOM: true }).decode(key);

function* keysIn(batches: KeyBatch[]) {
  for (const batch of batches) yield* batch;
}

/** What the `domain` rule knows of public suffixes is another large download. */
async function screenFor(rule: KeyRule, dropsSuffixes = false) {
  if (rule !== "domain" && !dropsSuffixes) return undefined;
  const domains = await onDemand(import("../../../../ts/node/build/domains.js"));
  if (rule !== "domain")
    throw new FilterError("bad-option", "--drop-public-suffixes needs --keys domain.");
  return new domains.DomainScreen(dropsSuffixes);
}

/** Yields after each part of the list. Returns undefined as soon as the list is too large. */
async function* gather(list: ListReader, screen: DomainScreen | undefined) {
  const batches: KeyBatch[] = [];
  let [entries, keyBytes] = [0, 0];
  for await (const { keys, lines } of list.entries()) {
    const admitted = keys.filter((key, i) => screen?.admits(key, lines[i], list) ?? true);
    batches.push(KeyBatch.from(admitted));
    entries += admitted.length;
    for (const key of admitted) keyBytes += key.length;
    if (entries > MAX_ENTRIES || keyBytes > MAX_KEY_BYTES) return undefined;
    yield;
  }
  return { batches, entries };
}

function write(batches: KeyBatch[], exclude: Uint8Array[], { kind, rate, keys }: FilterOptions) {
  const target = { falsePositiveRate: rate, keyRule: keys };
  // Building the static filter is also the cheapest way to count the distinct keys.
  const fixed = StaticFilter.build(keysIn(batches), { ...target, exclude });
  const distinct = fixed.keyCount;
  const capacity = Math.max(1, distinct);
  const Kind = kind === "blocked" ? BlockedBloomFilter : BloomFilter;
  const filter = kind === "static" ? fixed : Kind.forCapacity({ ...target, capacity });
  if (filter.kind !== "static") for (const batch of batches) filter.addMany(batch);
  const bytes = filter.serialize();
  fixed.dispose();
  filter.dispose();
  return { bytes, distinct };
}

/** Bytes that no real list holds: a NUL, a line feed, and a number. Any key rule takes bytes. */
function probes(): KeyBatch {
  const words = Uint32Array.from({ length: 2 * PROBES }, (_, i) => (i % 2 ? i : 0xff0a00));
  const offsets = Uint32Array.from({ length: PROBES + 1 }, (_, i) => 8 * i);
  return new KeyBatch(new Uint8Array(words.buffer), offsets);
}

function check(bytes: Uint8Array, batches: KeyBatch[]) {
  const filter = deserialize(bytes);
  const found = batches.reduce((sum, batch) => sum + countMatches(filter, batch), 0);
  const hits = countMatches(filter, probes());
  filter.dispose();
  return { found, measured: measurement(hits, PROBES) };
}

function firstKeysOf(batches: KeyBatch[], rule: KeyRule): string[] {
  const texts = new Set<string>();
  for (const key of batches.find((batch) => batch.length > 0) ?? []) {
    if (texts.add(keyText(key, rule)).size === FIRST_KEYS) break;
  }
  return [...texts];
}

async function* buildOrThrow({ file, options }: ListSettings): Steps {
  const { kind, rate, dropPublicSuffixes, ...reading } = options;
  let bytesRead = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(piece, controller) {
      bytesRead += piece.length;
      controller.enqueue(piece);
    },
  });
  const list = readList(file.stream().pipeThrough(counter), file.name, reading as ListOptions);
  const { rule } = list;
  const screen = await screenFor(rule, dropPublicSuffixes);

  const steps = gather(list, screen);
  let step;
  while (!(step = await steps.next()).done) yield { progress: (READING * bytesRead) / file.size };
  if (!step.value) return { tooLarge: true };
  const { batches, entries } = step.value;
  const { warnings } = list;
  screen?.warnOfSuffixes({ warn: (message) => warnings.push(message), progress() {} });
  if (entries === 0 && !reading.allowEmpty) {
    return { refusal: "Every entry is a public suffix, so no key is left." };
  }

  const { bytes, distinct } = write(batches, screen?.unlistedSuffixes() ?? [], {
    kind,
    rate,
    keys: rule,
  });
  yield { progress: 0.9 };
  const report = {
    ...check(bytes, batches),
    bytes,
    entries,
    distinct,
    rule,
    warnings,
    format: list.format!,
    ignored: list.blanks + list.skipped,
    firstKeys: firstKeysOf(batches, rule),
  };
  return { report };
}

/** A browser refuses a folder, and a file that has changed since it was chosen. */
const isReadable = (file: File) =>
  file
    .slice(0, 1)
    .arrayBuffer()
    .then(
      () => true,
      () => false,
    );

export async function* build(settings: ListSettings): Steps {
  if (!(await isReadable(settings.file))) return { unreadable: true };
  try {
    return yield* buildOrThrow(settings);
  } catch (error) {
    const isRefusal =
      error instanceof FilterError && ["bad-list", "bad-option"].includes(error.code);
    if (isRefusal) return { refusal: error.message };
    throw error;
  }
}
