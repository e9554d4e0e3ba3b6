// Decides a list's format, and stops where a guess could change a key.
import { quoted } from "../wording.js";
import { optionsFor, usualShape } from "./advice.js";
import { errorAt, type Format, isStrict, orWholeLines, type Source } from "./source.js";

/** In characters. Fixed, so that the way a pipe cuts the input cannot change a verdict. */
export const SAMPLE_SIZE = 2 ** 16;
export const SEPARATORS = [",", ";", "\t", "|"];

/** An array of strings, objects or numbers, or an object; but not a password such as "[abc]". */
const JSON_START = /^\s*(\[\s*([[{]\s*)?"|\{\s*"|\[\s*(\[\s*)?-?\d+\s*,|\[\s*(-?\d+\s*)?\]\s*$)/;
const HTML_START = /^\s*(<!--[^>]*>\s*)*(<!doctype html|<html[\s>]|<\?xml\s)/i;
const BLOCKED_HOST = /^\s*(0\.0\.0\.0|127\.0\.0\.1)\s/;
/** Comments, and what stands around the items of a list that was copied from somewhere else. */
const FRAME_LINE = /^\s*(#|\/\/|(```\w*|[[\]])\s*$)/;

// The shares of lines that make a likeness a refusal, and a warning. A table has a title and a
// footer besides its rows; a list of passwords has a few commas.
const MOST = 0.75;
const MANY = 0.3;

/** What a format and a table's layout are judged by: whole lines, unless the first is too long. */
export function sampleOf(start: string): string {
  if (start.length < SAMPLE_SIZE) return start;
  const lines = start.slice(0, start.lastIndexOf("\n", SAMPLE_SIZE - 1) + 1);
  return lines.trim() ? lines : start.slice(0, SAMPLE_SIZE);
}

/** The format that a file's name gives, if any. ".txt" gives none: Excel saves tables under it. */
export function formatByName(path: string): Format | undefined {
  if (/\.(csv|tsv|tab|psv)(\.gz)?$/i.test(path)) return "csv";
  return /\.(json|jsonl|ndjson)(\.gz)?$/i.test(path) ? "json" : undefined;
}

/** The format of a list that has no --format. */
export function detectFormat(sample: string, source: Source): Format {
  const [flag, asLines] = [source.flag("format"), orWholeLines(source)];
  const lines = sample.split("\n");
  const refusal = (index: number, problem: string) =>
    errorAt(index + 1, `${quoted(lines[index])} ${problem}${asLines}`);
  if (HTML_START.test(sample)) {
    const first = lines.findIndex((line) => line.trim());
    throw refusal(first, "is HTML or XML, as a failed download leaves. Download the list again.");
  }
  const named = formatByName(source.path);
  if (named) return named;
  if (JSON_START.test(sample)) {
    source.warn(`it starts like JSON and is read as JSON (${flag} json says so).${asLines}`);
    return "json";
  }
  if (source.settings.table) return "csv";

  const usual = usualShape(lines, true);
  const isBlocklist = usual?.shape.format === "hosts" && BLOCKED_HOST.test(lines[usual.index]);
  // Under a rule for any text, other lines may be meant as they are, and draw only a warning.
  if (usual?.shape.format && (isStrict(source.rule) || isBlocklist)) {
    const { shape, index } = usual;
    throw refusal(index, `looks like ${shape.looksLike}: pass ${optionsFor(shape, source)}.`);
  }
  if (isStrict(source.rule) || (usual && !usual.shape.field)) return "lines";

  const items = lines.filter((line) => line.trim() && !FRAME_LINE.test(line));
  const likenesses = likenessesOf(items, source);
  const [strong, weak] = [MOST, MANY].map((share) =>
    likenesses.find(({ alike }) => alike.length >= share * items.length),
  );
  if (strong) throw refusal(lines.indexOf(strong.alike[0]), strong.advice);
  if (weak) {
    const { line, message } = refusal(lines.indexOf(weak.alike[0]), weak.advice);
    source.warn(`whole lines are taken as keys, but line ${line}, ${message}`);
  }
  return "lines";
}

/** The ways in which some of `items` look like more than bare keys. */
function likenessesOf(items: string[], source: Source): { alike: string[]; advice: string }[] {
  // Among many lines one odd one means nothing. Alone, it may be a whole list: "a, b, c".
  const [minLines, minCells] = items.length === 1 ? [1, 3] : [2, 2];
  const likenesses = [
    {
      alike: items.filter((line) => /^"([^"]|"")*",?$/.test(line.trim())),
      advice: `is in quotes. To remove them, pass ${source.flag("format")} csv ${source.flag("no-header")}.`,
    },
    ...SEPARATORS.map((separator) => ({
      alike: items.filter((line) => line.trim().split(separator).length >= minCells),
      advice:
        `looks like a row of a table, with ${quoted(separator)} between its columns. ` +
        `Choose one with ${source.flag("column")} NAME or NUMBER.`,
    })),
  ];
  return likenesses.filter(({ alike }) => alike.length >= minLines);
}
