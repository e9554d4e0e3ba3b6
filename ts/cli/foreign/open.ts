// A file of Guava, Spark or Go, as query, verify and inspect see it.
import { FilterError, inspectForeignFilter, loadForeignFilter } from "../../foreign/index.js";
import type { Reporter } from "../../node/reporter.js";
import { grouped, percent, quoted } from "../../node/wording.js";
import type { Report } from "../command.js";
import type { OpenedFilter } from "../opened.js";
import { bytesShown, row } from "../summary.js";
import { explainMissing } from "./diagnosis.js";
import { encodingOf, queryAs } from "./key-types.js";
import { FOREIGN_FORMATS, type ForeignSettings } from "./options.js";

/** These files record no capacity. One that is sized well is half full, and this at twice the keys. */
const OVERLOADED_FILL = 0.75;

const VERSION_LABELS = { guava: "strategy", spark: "version", go: undefined };

function summarize(file: string, bytes: Uint8Array, { format }: ForeignSettings) {
  const { version, bitCount, hashCount, setBits } = inspectForeignFilter(bytes, { format });
  // A Go file may have set bits past its bit count.
  const fillRatio = Math.min(1, setBits / bitCount);
  return {
    file,
    fileBytes: bytes.length,
    kind: "foreign",
    format,
    version: VERSION_LABELS[format] && version,
    expectedRate: fillRatio ** hashCount,
    bitCount,
    hashCount,
    estimatedCount: Math.round((bitCount / hashCount) * Math.log(1 / (1 - fillRatio))),
    fillRatio,
    overloaded: fillRatio > OVERLOADED_FILL,
  };
}

function describe(fields: ReturnType<typeof summarize> & { byteSize: number }): Report {
  const count = Number.isFinite(fields.estimatedCount) && grouped(fields.estimatedCount);
  const rows = [
    ["file", fields.file],
    ["file size", bytesShown(fields.fileBytes)],
    ["kind", fields.kind],
    ["format", fields.format],
    ...row(VERSION_LABELS[fields.format] ?? "", fields.version),
    ["key type", "not recorded; bloomery verify finds it from a list"],
    ["expected rate", percent(fields.expectedRate)],
    ["payload size", bytesShown(fields.byteSize)],
    ["bits", grouped(fields.bitCount)],
    ["probes per key", String(fields.hashCount)],
    ["estimated keys", count || "too many to tell"],
    ["fill", percent(fields.fillRatio)],
    ["overloaded", fields.overloaded ? "yes" : "no"],
  ];
  return { fields, rows };
}

export function openForeign(
  path: string,
  bytes: Uint8Array,
  settings: ForeignSettings,
  reporter: Reporter,
): OpenedFilter {
  const summary = summarize(path, bytes, settings);
  const filter = loadForeignFilter(bytes, settings);
  const encoding = encodingOf(settings.keyType);
  const bits = encoding?.bits;
  let hasWarned = false;
  function onInvalid(text: string): void {
    if (hasWarned) return;
    hasWarned = true;
    reporter.warn(`${quoted(text)} is not an integer of ${bits} bits, so it cannot be a key.`);
  }
  const overload =
    `The filter is overloaded: it is ${percent(summary.fillRatio)} full and its false-positive ` +
    `rate is ${percent(summary.expectedRate)}. Build it for more keys.`;
  return {
    kind: filter.kind,
    keyRule: bits ? "text" : filter.keyRule, // spaces around an integer do no harm
    hasChecksum: false,
    overload: summary.overloaded ? overload : undefined,
    mightContainMany: (texts) => queryAs(settings.keyType, filter, texts, onInvalid),
    describe: () => describe({ ...summary, byteSize: filter.byteSize }),
    isKey: (text) => !encoding || encoding.encode(text) !== undefined,
    explainMissing: (sample) => explainMissing(sample, filter, settings, summary.expectedRate),
  };
}

/** Runs `open`. If it was given a good file of another format, the error says what to pass. */
export function withFormatAdvice<T>(bytes: Uint8Array, hasFrom: boolean, open: () => T): T {
  try {
    return open();
  } catch (error) {
    if (!(error instanceof FilterError)) throw error;
    if (error.code !== "not-a-filter" && error.code !== "wrong-kind") throw error;
    const format = FOREIGN_FORMATS.find((format) => {
      try {
        return inspectForeignFilter(bytes, { format });
      } catch {
        return false;
      }
    });
    if (!format && !(hasFrom && error.code === "wrong-kind")) throw error;
    const advice = format
      ? `the file's format is ${format}: pass --from ${format}`
      : "the file is bloomery's own: leave out --from";
    throw new FilterError(error.code, advice, { cause: error });
  }
}
