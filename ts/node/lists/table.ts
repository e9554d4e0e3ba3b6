// One column of a CSV or TSV file.
import { CsvError, type Options, Parser } from "csv-parse";
import { counted, quoted } from "../wording.js";
import { findDialect, isFilled, linesIn, parserOptions } from "./dialect.js";
import { formatByName, type Sample } from "./format.js";
import { findLayout, type Layout } from "./layout.js";
import { countLineEnds, type Entries, errorAt, LONGEST_LINE, type Source } from "./source.js";
import { wholeLines } from "./text.js";

/** What a spreadsheet makes of a long or a whole number: 1.23E+15, 12.0. */
const RESPELLED_NUMBER = /^(\d([.,]\d+)?E\+\d+|\d+[.,]0+)$/;

/** Gathers records at once: through the stream, an error would overtake the rows above it. */
class RecordParser extends Parser {
  readonly records: string[][] = [];

  constructor(options: Options) {
    // Quotes stay strict, or a stray one would swallow the rows below it.
    super({ ...options, max_record_size: LONGEST_LINE });
    this.on("error", () => {}); // `feed` gives it.
  }

  override push(record: string[] | null): boolean {
    if (record) this.records.push(record);
    return true;
  }

  /** Parses more text, or with none the rest. Resolves to the error, if there was one. */
  feed(text?: string): Promise<Error | null | void> {
    return new Promise((resolve) => (text ? this.write(text, resolve) : this.end(resolve)));
  }
}

export async function* readTable(
  path: string,
  sample: Sample,
  text: AsyncIterable<string>,
  source: Source,
): AsyncGenerator<Entries> {
  const dialect = findDialect(path, sample, source);
  if (dialect.rows.length === 0) {
    const content = sample.text.search(/[^\s,;|"]/);
    if (sample.complete && content < 0) return;
    const line = 1 + countLineEnds(sample.text.slice(0, content));
    throw quoteError(line, "no whole row starts here", source);
  }
  const layout = findLayout(dialect, source);
  const column = new Column(layout, source);
  const parser = new RecordParser(parserOptions(layout.separator, source));

  async function entriesOf(piece?: string): Promise<Entries> {
    const error = await parser.feed(piece);
    const entries = column.take(parser.records.splice(0));
    if (error instanceof CsvError) {
      throw quoteError(column.line, "a quote is out of place, or never closed", source);
    }
    if (error) throw error;
    return entries;
  }

  // The parser is many times slower on rows that are unlike its first, so that is a blank model.
  yield await entriesOf(`${layout.separator.repeat(layout.width - 1)}\n`);
  let toDrop = layout.firstLine - 1;
  // Many programs write tab-separated text with no quoting, and a lone column may be plain lines.
  const isCalledTable = source.settings.format !== undefined || formatByName(path) !== undefined;
  const mayBePlain = layout.separator === "\t" || (layout.width === 1 && !isCalledTable);
  let quotesInDoubt = mayBePlain && !source.settings.table?.noQuotes;
  for await (const lines of wholeLines(text)) {
    const data = lines.slice(toDrop);
    toDrop = Math.max(0, toDrop - lines.length);
    if (data.length === 0) continue;
    const piece = `${data.join("\n")}\n`;
    yield await entriesOf(piece);
    if (quotesInDoubt && piece.includes('"')) {
      quotesInDoubt = false;
      const flag = source.flag("no-quotes");
      source.warn(`quotes around cells are removed, as in CSV. To keep them, pass ${flag}.`);
    }
  }
  yield await entriesOf();
}

function quoteError(line: number, problem: string, source: Source): Error {
  return errorAt(
    line,
    `${problem}. If quotes are ordinary characters in this file, pass ${source.flag("no-quotes")}; ` +
      `if each whole line is a key, ${source.flag("format")} lines.`,
  );
}

/** Takes the key out of each row, and stops at a row whose cells may have shifted. */
class Column {
  /** Where the next record starts. The first is the model row. */
  line: number;

  constructor(
    readonly layout: Layout,
    readonly source: Source,
  ) {
    this.line = layout.firstLine - 1;
  }

  take(records: string[][]): Entries {
    const entries: Entries = { texts: [], lines: [] };
    for (const cells of records) {
      const height = linesIn(cells);
      const text = cells[this.layout.index] ?? "";
      // In a lone column, "," is a key that has lost its quotes rather than a blank row.
      const isBlank = !cells.some(isFilled) && (this.layout.width > 1 || cells.length === 1);
      if (!isBlank) this.#check(cells, text, height);
      if (this.line >= this.layout.firstLine) {
        entries.texts.push(text);
        entries.lines.push(this.line);
      }
      this.line += height;
    }
    return entries;
  }

  #check(cells: string[], text: string, height: number): void {
    const { source, line } = this;
    const { index, width, separator, heading } = this.layout;
    const row = () => cells.join(separator);
    if (cells.length !== width && !source.settings.table?.ragged) {
      if (cells.length > width || cells.length <= index) {
        throw errorAt(
          line,
          `${quoted(row())} has ${counted(cells.length, "cell")}, but the table has ` +
            `${counted(width, "column")}. Put a cell that holds ${quoted(separator)} in quotes; or pass ` +
            `${source.flag("format")} lines if each whole line is a key, or ${source.flag("ragged")} ` +
            `to take column ${index + 1} wherever a row has one.`,
        );
      }
      source.notice(`a row with too few cells (${source.flag("ragged")} allows it)`, line, row());
    }
    if (height > 1) {
      if ((source.trims ? text.trim() : text).includes("\n")) {
        throw errorAt(
          line,
          `the key ${quoted(text)} runs over a line end. If quotes are ordinary characters in ` +
            `this file, pass ${source.flag("no-quotes")}; a key that does hold a line end needs a JSON list.`,
        );
      }
      const isLikeRow = (part: string) => width > 1 && part.split(separator).length >= width;
      if (cells.some((cell) => cell.split("\n").slice(1).some(isLikeRow))) {
        source.notice("a quoted cell that seems to have swallowed other rows", line, row());
      }
    }
    if (!isFilled(text)) source.notice("a row with nothing in the key's column", line, row());
    else if (text === heading) source.notice("the header again, kept as a key", line, text);
    else if (RESPELLED_NUMBER.test(text)) {
      source.notice("a number that a spreadsheet may have changed, kept as written", line, text);
    }
  }
}
