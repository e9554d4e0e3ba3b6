// A file of Guava, Spark or Go, as query, verify and inspect see it.
import { ToolError } from "../../../diagnostics/errors.js";
import { fix, named, say } from "../../../diagnostics/message.js";
import type { Reporter } from "../../../diagnostics/reporter.js";
import { percent, quoted } from "../../../diagnostics/wording.js";
import { FilterError, inspectForeignFilter, loadForeignFilter } from "../../../foreign/index.js";
import type { FilterSource } from "../source.js";
import { explainMissing } from "./diagnosis.js";
import { encodingOf, queryAs } from "./key-types.js";
import { FOREIGN_FORMATS, type ForeignSettings } from "./options.js";

/** These files record no capacity. One that is sized well is half full, and this at twice the keys. */
const OVERLOADED_FILL = 0.75;

function summarize(bytes: Uint8Array, { format }: ForeignSettings) {
  const { version, bitCount, hashCount, setBits } = inspectForeignFilter(bytes, { format });
  // A Go file may have set bits past its bit count.
  const fillRatio = Math.min(1, setBits / bitCount);
  return {
    fileBytes: bytes.length,
    kind: "foreign",
    format,
    version: format === "go" ? undefined : version,
    expectedRate: fillRatio ** hashCount,
    bitCount,
    hashCount,
    estimatedCount: Math.round((bitCount / hashCount) * Math.log(1 / (1 - fillRatio))),
    fillRatio,
    overloaded: fillRatio > OVERLOADED_FILL,
  };
}

export function openForeign(
  bytes: Uint8Array,
  settings: ForeignSettings,
  reporter: Reporter,
): FilterSource {
  const summary = summarize(bytes, settings);
  const filter = loadForeignFilter(bytes, settings);
  const encoding = encodingOf(settings.keyType);
  const bits = encoding?.bits;
  let hasWarned = false;
  function onInvalid(text: string): void {
    if (hasWarned) return;
    hasWarned = true;
    reporter.warn(
      "odd-entry",
      `${quoted(text)} is not an integer of ${bits} bits, so it cannot be a key.`,
    );
  }
  const overload =
    `The filter is overloaded: it is ${percent(summary.fillRatio)} full and its false-positive ` +
    `rate is ${percent(summary.expectedRate)}. Build it for more keys.`;
  return {
    kind: filter.kind,
    keyRule: bits ? "text" : filter.keyRule, // spaces around an integer do no harm
    overload: summary.overloaded ? overload : undefined,
    mightContainMany: (texts) => queryAs(settings.keyType, filter, texts, onInvalid),
    inspect: () => ({ ...summary, byteSize: filter.byteSize }),
    dispose: () => filter.dispose(),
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
      ? say`the file's format is ${format}: pass ${fix({ from: format })}`
      : say`the file is bloomery's own: leave out ${named("from")}`;
    throw new ToolError(error.code, advice, { cause: error });
  }
}
