// One column of a CSV or TSV file.
import { CsvError, parse } from "csv-parse/browser/esm/sync";
import { counted, quoted } from "../wording.js";
import { looksLikeName } from "./advice.js";
import { findDialect, isFilled, parserOptions } from "./dialect.js";
import { formatByName, SAMPLE_SIZE } from "./format.js";
import { findLayout, type Layout } from "./layout.js";
import { ADDRESS, hostsWords } from "./lines.js";
import {
  countOf,
  errorAt,
  LIMITS,
  orWholeLines,
  pastLimit,
  type Reading,
  type Source,
} from "./source.js";
import { wholeLines } from "./text.js";

/** What a spreadsheet makes of a long or a whole number: 1.23E+15, 12.0. */
const RESPELLED_NUMBER = /^(\d([.,]\d+)?E\+\d+|\d+[.,]0+)$/;

/** A row as it was written. A quoted cell may make it several lines long. */
interface RawRow {
  line: number;
  text: string;
}

export async function* readTable(
  sample: string,
  text: AsyncIterable<string>,
  source: Source,
): Reading {
  const dialect = findDialect(sample, source);
  checkWidth({ line: 1, text: sample.split("\n", 1)[0] }, dialect.separator, source);
  if (dialect.rows.length === 0) {
    const content = sample.search(/[^\s,;|"]/);
    if (content >= 0) throw quoteError(1 + countOf("\n", sample.slice(0, content)), source);
    // Only the text itself can tell whether rows follow so many blank lines.
    for await (const piece of text) {
      if (/[^\s,;|"]/.test(piece))
        throw errorAt(
          1,
          `no row starts in the first ${counted(SAMPLE_SIZE, "character")}. Drop the blank lines.`,
        );
    }
    return;
  }
  const layout = findLayout(dialect, source);
  // Many programs write tab-separated text with no quoting, and a lone column may be plain lines.
  const isCalledTable = source.settings.format ?? formatByName(source.path);
  const mayBePlain = layout.separator === "\t" || (layout.width === 1 && !isCalledTable);
  let quotesInDoubt = mayBePlain && !source.settings.table?.noQuotes;

  for await (const rows of rawRows(text, layout.firstLine, source)) {
    for (const row of rows) checkWidth(row, layout.separator, source);
    const input = rows.map((row) => `${row.text}\n`).join("");
    let records: string[][];
    try {
      // Quotes stay strict, or a stray one would swallow the rows below it.
      records = parse(input, parserOptions(layout.separator, source));
    } catch (error) {
      throw error instanceof CsvError
        ? quoteError(rows[Number(error.records)].line, source)
        : error;
    }
    for (const [i, row] of rows.entries()) takeRow(row, records[i], layout, source);
    if (quotesInDoubt && input.includes('"')) {
      quotesInDoubt = false;
      const flag = source.flag("no-quotes");
      source.warn(`quotes around cells are removed, as in CSV. To keep them, pass ${flag}.`);
    }
    yield;
  }
}

/** The rows from `firstLine` on, in batches that the parser can read each on its own. */
async function* rawRows(text: AsyncIterable<string>, firstLine: number, source: Source) {
  let line = 0;
  let open: RawRow | undefined;
  for await (const lines of wholeLines(text)) {
    const rows: RawRow[] = [];
    for (const part of lines) {
      if (++line < firstLine) continue;
      const row = open ? { line: open.line, text: `${open.text}\n${part}` } : { line, text: part };
      const toggles = !source.settings.table?.noQuotes && countOf('"', part) % 2 === 1;
      open = toggles === (open === undefined) ? row : undefined;
      if (row.text === "") source.add("", line);
      else if (!open) rows.push(row);
      else if (row.text.length > LIMITS.length || line - row.line >= LIMITS.linesPerRow)
        throw quoteError(row.line, source);
    }
    yield rows;
  }
  if (open) throw quoteError(open.line, source);
}

/** Before the parser sees the row, and makes a string of each cell. */
function checkWidth({ line, text }: RawRow, separator: string, source: Source): void {
  if (text.length < LIMITS.columns) return;
  const unquoted = source.settings.table?.noQuotes ? text : text.replace(/"[^"]*"/g, "");
  if (countOf(separator, unquoted) >= LIMITS.columns)
    throw pastLimit(line, "this row", LIMITS.columns, "columns");
}

function quoteError(line: number, source: Source): Error {
  return errorAt(
    line,
    `a quote is out of place, or never closed. If quotes are ordinary characters in this file, ` +
      `pass ${source.flag("no-quotes")}.${orWholeLines(source)}`,
  );
}

/** Takes the key out of a row, and stops if its cells may have shifted. */
function takeRow({ line, text: row }: RawRow, cells: string[], layout: Layout, source: Source) {
  const { index, width, separator, heading } = layout;
  const text = cells[index] ?? "";
  // In a lone column, "," is a key that has lost its quotes rather than a blank row.
  if (!cells.some(isFilled) && (width > 1 || cells.length === 1)) return source.add(text, line);

  if (heading === undefined && index > 0 && !separator.trim() && losesHostNames(row, text)) {
    const advice = `Pass ${source.flag("format")} hosts and no table option.`;
    throw errorAt(
      line,
      `${quoted(row)} is a line of a hosts file, and one column would lose names. ${advice}`,
    );
  }
  if (cells.length !== width && !source.settings.table?.ragged) {
    if (cells.length > width || cells.length <= index) {
      const advice = row.startsWith("#")
        ? `If it is a comment, pass ${source.flag("comment")} '#'.`
        : `Put a cell that holds ${quoted(separator)} in quotes, or pass ${source.flag("ragged")} ` +
          `to take column ${index + 1} wherever a row has one.${orWholeLines(source)}`;
      const sizes = `${counted(cells.length, "cell")}, but the table has ${counted(width, "column")}`;
      throw errorAt(line, `${quoted(row)} has ${sizes}. ${advice}`);
    }
    source.notice(`a row with too few cells (${source.flag("ragged")} allows it)`, line, row);
  }
  if (row.includes("\n")) {
    if ((source.rule === "exact" ? text : text.trim()).includes("\n")) {
      throw errorAt(
        line,
        `the key ${quoted(text)} runs over a line end. If quotes are ordinary characters in ` +
          `this file, pass ${source.flag("no-quotes")}; a key that does hold a line end needs a JSON list.`,
      );
    }
    const isLikeRow = (part: string) => width > 1 && countOf(separator, part) + 1 >= width;
    if (cells.some((cell) => cell.split("\n").slice(1).some(isLikeRow))) {
      source.notice("a quoted cell that seems to have swallowed other rows", line, row);
    }
  }
  if (!isFilled(text)) source.notice("a row with nothing in the key's column", line, row);
  else if (text === heading) source.notice("the header again, kept as a key", line, text);
  else if (RESPELLED_NUMBER.test(text)) {
    source.notice("a number that a spreadsheet may have changed, kept as written", line, text);
  }
  source.add(text, line);
}

function losesHostNames(row: string, key: string): boolean {
  const [address = "", ...names] = hostsWords(row);
  return (
    ADDRESS.test(address) &&
    names.some((name) => name !== key) &&
    names.every((name) => looksLikeName(name))
  );
}
