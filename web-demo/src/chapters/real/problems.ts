// Turns a message of the list reader into what the page shows: a sentence, and ways forward.
import type { Columns, Facts } from "../../../../ts/diagnostics/facts.js";
import {
  asFlags,
  type Fix,
  type Mention,
  type Message,
  spelled,
} from "../../../../ts/diagnostics/message.js";
import { count, quoted } from "../../format.js";
import type { Column, Problem } from "./experiment.js";
import { LIKELY_ENCODINGS } from "./options.js";
import { problemText, type Topic } from "./problem-text.js";

/** Any others can be typed. */
const MAX_COLUMNS = 40;

function sentenceOf(topic: string, facts: Facts, rule: string, t: typeof problemText.en): string {
  const { line, text, count: lines = 1, looksLike } = facts;
  const sentence = (t.topics[topic as Topic] as (typeof t.topics)[Topic] | undefined) ?? t.unknown;
  const shape = looksLike && (t.shapes[looksLike.format] ?? t.shapes[looksLike.rule]);
  const words = { shape: shape ?? "", rule, text: quoted(text ?? "") };
  const what = typeof sentence === "string" ? sentence : sentence(words);
  if (line === undefined || topic === "which-column") return what;
  const others = lines > 1 ? t.others(count(lines - 1)) : "";
  return t.line(count(line)) + (text ? t.text(words.text) : "") + others + t.stop + what;
}

const hasValues = (options: Mention): options is Fix => !Object.values(options).includes(null);

/** The fix. Where only the reader can decide, each way that the message names. */
function remediesOf({ parts, fix, facts }: Message): Fix[] {
  if (fix) return [fix];
  const named = parts.filter((part) => typeof part !== "string").filter(hasValues);
  // The page lists a table's columns once it is read as one.
  const all = facts?.cause === "rows" ? [{ format: "csv" }, ...named] : named;
  return [...new Map(all.map((options) => [JSON.stringify(options), options])).values()];
}

/** A first row that may be data is never taken for a header, which would lose its key. */
function columnsOf({ cells, are }: Columns): Column[] {
  return cells.slice(0, MAX_COLUMNS).map((cell, place) => {
    const name = cell.trim();
    const isClear = /[^-\d]/.test(name) && cells.indexOf(cell) === cells.lastIndexOf(cell);
    if (are === "fields" || (are === "headings" && isClear))
      return { name, options: { column: name, header: undefined } };
    return {
      name,
      options: { column: `${place + 1}`, ...(are === "headings" && { header: true }) },
    };
  });
}

/** The first line that is not UTF-8, as each likely encoding reads it. */
function previewsOf(bytes: Uint8Array): Record<string, string> {
  const linesIn = (encoding: string) => new TextDecoder(encoding).decode(bytes).split(/[\r\n]/);
  const faulty = linesIn("utf-8").findIndex((line) => line.includes("\ufffd"));
  const previewIn = (encoding: string) => {
    const line = linesIn(encoding)[Math.max(0, faulty)] ?? "";
    // The doubtful characters may stand far into the line.
    return quoted(line.slice(Math.max(0, line.search(/\P{ASCII}/u) - 12)));
  };
  return Object.fromEntries(LIKELY_ENCODINGS.en.map((name) => [name, previewIn(name)]));
}

/** `code` is that of the error or the warning, and `rule` is the key rule in use. */
export function problemOf(code: string, message: Message, rule: string): Problem {
  const { facts = {}, parts } = message;
  const topic = facts.cause ?? code;
  const isOfSettings = code === "bad-option";
  return {
    sentence: {
      en: sentenceOf(topic, facts, rule, problemText.en),
      zh: sentenceOf(topic, facts, rule, problemText.zh),
    },
    wrongSettings: isOfSettings ? parts.filter((part) => typeof part !== "string") : [],
    remedies: isOfSettings ? [] : remediesOf(message),
    hasFix: message.fix !== undefined,
    columns: facts.columns && columnsOf(facts.columns),
    previews: facts.bytes && previewsOf(facts.bytes),
    original: spelled(message, asFlags),
  };
}
