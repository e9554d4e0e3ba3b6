// Decides whether a list is lines, a table or JSON, and stops where a guess could change a key.
import { quoted } from "../wording.js";
import { errorAt, type Format, type Source } from "./source.js";

/** The start of a list, which is all that its format and a table's layout are judged by. */
export interface Sample {
  /** Whole lines, but for a first line that is longer than the sample. */
  text: string;
  /** Whether this is the whole list. */
  complete: boolean;
}

/** In characters. Fixed, so that the way a pipe cuts the input cannot change a verdict. */
export const SAMPLE_SIZE = 2 ** 16;
export const SEPARATORS = [",", ";", "\t", "|"];

/** An array of strings, objects or numbers, or an object; but not a password such as "[abc]". */
const JSON_START = /^\s*(\[\s*([[{]\s*)?"|\{\s*"|\[\s*(\[\s*)?-?\d+\s*,|\[\s*(-?\d+\s*)?\]\s*$)/;
const HTML_START = /^\s*(<!doctype html|<html[\s>]|<\?xml\s)/i;
const QUOTED_LINE = /^\s*".*",?\s*$/;
const HOSTS_LINE = /^(0\.0\.0\.0|127\.0\.0\.1)\s+\S/;
/** Comments, and what stands around the items of a list that was copied from somewhere else. */
const FRAME_LINE = /^\s*(#.*|\/\/.*|```\w*|[[\]])\s*$/;
const USUAL_HEADER =
  /^\s*((user|host|domain)[ _-]?name|domain|e-?mail([ _-]?address)?|host|id|ip|key|name|url|value)s?\s*$/i;

// The shares of lines that make a likeness a refusal, and a warning. A table has a title and a
// footer besides its rows; a list of passwords has a few commas.
const MOST = 0.75;
const MANY = 0.3;

export function sampleOf(start: string): Sample {
  if (start.length < SAMPLE_SIZE) return { text: start, complete: true };
  const end = start.lastIndexOf("\n", SAMPLE_SIZE - 1) + 1;
  const lines = start.slice(0, end);
  return { text: lines.trim() ? lines : start.slice(0, SAMPLE_SIZE), complete: false };
}

/** The format that a file's name gives, if any. ".txt" gives none: Excel saves tables under it. */
export function formatByName(path: string): Format | undefined {
  if (/\.(csv|tsv|tab|psv)(\.gz)?$/i.test(path)) return "csv";
  return /\.(json|jsonl|ndjson)(\.gz)?$/i.test(path) ? "json" : undefined;
}

/** The format of a list that has no --format. */
export function detectFormat(path: string, { text }: Sample, source: Source): Format {
  const flag = source.flag("format");
  const asLines = `If each whole line is a key, pass ${flag} lines.`;
  const lines = text.split("\n");
  const first = lines.findIndex((line) => line.trim());
  if (HTML_START.test(text)) {
    throw errorAt(first + 1, `this is HTML or XML, as a failed download leaves. ${asLines}`);
  }
  const named = formatByName(path);
  if (named) return named;
  if (JSON_START.test(text)) {
    source.warn(`it starts like JSON and is read as JSON (${flag} json says so). ${asLines}`);
    return "json";
  }
  if (source.settings.table) return "csv";

  const items = lines.filter((line) => line.trim() && !FRAME_LINE.test(line));
  const likenesses = likenessesOf(items, source).map(({ alike, advice }) => ({
    share: alike.length / items.length,
    line: lines.indexOf(alike[0]) + 1,
    message: `${quoted(alike[0])} ${advice} ${asLines}`,
  }));
  const strong = likenesses.find(({ share }) => share >= MOST);
  if (strong) throw errorAt(strong.line, strong.message);
  const weak = likenesses.find(({ share }) => share >= MANY);
  if (weak) source.warn(`whole lines are taken as keys, but line ${weak.line}, ${weak.message}`);
  if (USUAL_HEADER.test(lines[first] ?? "") && source.settings.skip === 0) {
    const advice = `kept as a key; if it is a header, pass ${source.flag("skip")} ${first + 1}`;
    source.notice(advice, first + 1, lines[first]);
  }
  return "lines";
}

/** The ways in which some of `items` look like more than bare keys. */
function likenessesOf(items: string[], source: Source): { alike: string[]; advice: string }[] {
  const [format, column] = [source.flag("format"), source.flag("column")];
  const asHosts = `${source.flag("separator")} space ${column} 2 ${source.flag("no-header")}`;
  // Among many lines one odd one means nothing. Alone, it may be a whole list: "a, b, c".
  const [fewestLines, fewestCells] = items.length === 1 ? [1, 3] : [2, 2];
  const likenesses = [
    ...SEPARATORS.map((separator) => ({
      alike: items.filter((line) => line.trim().split(separator).length >= fewestCells),
      advice:
        `looks like a row of a table, with ${quoted(separator)} between its columns. ` +
        `Choose one with ${column} NAME or NUMBER.`,
    })),
    {
      alike: items.filter((line) => QUOTED_LINE.test(line)),
      advice: `is in quotes, as in JSON or CSV: pass ${format} json or ${format} csv.`,
    },
    {
      alike: items.filter((line) => HOSTS_LINE.test(line)),
      advice: `looks like a line of a hosts file: pass ${asHosts}.`,
    },
  ];
  return likenesses.filter(({ alike }) => alike.length >= fewestLines);
}
