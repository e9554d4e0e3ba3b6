// Finds where a table's data starts and which column holds the keys. It never guesses a row away.
import { counted, grouped, quoted } from "../wording.js";
import { type Dialect, isFilled, linesIn, type Row, rowsNaming, usualWidth } from "./dialect.js";
import { errorAt, isSameName, orWholeLines, type Source } from "./source.js";

export interface Layout {
  separator: string;
  /** The first line after the header. */
  firstLine: number;
  /** Of the key's cell, from 0. */
  index: number;
  /** How many cells a row should have. */
  width: number;
  /** The name above the keys, if there is a header. */
  heading?: string;
}

const NUMBER = /^\s*[+-]?\d+([.,]\d+)?\s*$/;

const filledCount = ({ cells }: Row) => cells.filter(isFilled).length;
const cellsShown = ({ cells }: Row) => cells.filter(isFilled).slice(0, 10).map(quoted).join(", ");

/** `rows` is not empty. */
export function findLayout(dialect: Dialect, source: Source): Layout {
  const { separator, rows } = dialect;
  const { column } = source.settings.table ?? {};
  const { header, index } =
    typeof column === "string" ? byName(dialect, column, source) : byPlace(dialect, column, source);
  if (!header) {
    return { separator, index, firstLine: dialect.firstLine, width: usualWidth(rows).width };
  }

  if (header !== rows[0]) {
    source.warn(
      `the header is on line ${grouped(header.line)}; what stands above it, from ` +
        `${cellsShown(rows[0])}, gave no key (${source.flag("skip")} ${header.line - 1} says so).`,
    );
  }
  const data = rowsBelow(header, rows);
  // Some programs end every row but the header with a separator.
  const named = header.cells.length;
  const isPadded = ({ cells }: Row) => cells.length > named && !cells.slice(named).some(isFilled);
  const width = data.length > 0 && data.every(isPadded) ? usualWidth(data).width : named;
  const firstLine = header.line + linesIn(header.cells);
  return { separator, index, firstLine, width, heading: header.cells[index] };
}

/** The first row that is more than a title. */
function topRow(rows: Row[]): Row {
  const { width } = usualWidth(rows);
  return rows.find((row) => row.cells.length >= width && filledCount(row) > 1) ?? rows[0];
}

function rowsBelow(row: Row, rows: Row[]): Row[] {
  return rows.slice(rows.indexOf(row) + 1);
}

/** The row straight above `row`, unless a blank line or a "#" marks it as no part of the table. */
function rowTouching(row: Row, rows: Row[]): Row | undefined {
  const above = rows.find(({ line, cells }) => line + linesIn(cells) === row.line);
  return above?.cells[0].startsWith("#") ? undefined : above;
}

/** The cells of `row` that have only numbers below them: numbers too in data, names in a header. */
function cellsOverNumbers(row: Row, rows: Row[]): string[] {
  const below = rowsBelow(row, rows);
  if (below.length === 0) return [];
  return row.cells.filter((_, place) =>
    below.every(({ cells }) => NUMBER.test(cells[place] ?? "")),
  );
}

function namesNumbers(row: Row, rows: Row[]): boolean {
  return cellsOverNumbers(row, rows).some((cell) => !NUMBER.test(cell));
}

function unclearHeader(header: Row, index: number, source: Source): Error {
  return errorAt(
    header.line,
    `${cellsShown(header)} may be the header, but the row above it may be part of the table. ` +
      `If this is the header, pass ${source.flag("skip")} ${header.line - 1}. If not, pass ` +
      `${source.flag("column")} ${index + 1} ${source.flag("no-header")}, and skip any real one.`,
  );
}

function byName({ rows, separator }: Dialect, name: string, source: Source) {
  const flag = source.flag("column");
  const top = topRow(rows);
  const matches = rowsNaming(rows, name);
  // A title may be the very word that names the column.
  const header = matches.includes(top) ? top : matches.at(0);
  if (!header) {
    const places = source.comments.map((comment) =>
      comment.split(separator).findIndex((cell) => isSameName(cell.replaceAll('"', ""), name)),
    );
    const place = places.findLast((index) => index >= 0);
    if (place !== undefined) {
      const advice = `Pass ${flag} ${place + 1} ${source.flag("no-header")}.`;
      throw errorAt(
        top.line,
        `${source.flag("comment")} removed the header, which names ${quoted(name)}. ${advice}`,
      );
    }
    throw errorAt(
      top.line,
      `no column is named ${quoted(name)}; this row has ${cellsShown(top)}. ` +
        `Pass one of those, or a number, to ${flag}.`,
    );
  }
  const places = [...header.cells.keys()].filter((place) => isSameName(header.cells[place], name));
  if (places.length > 1) {
    throw errorAt(
      header.line,
      `columns ${places.map((place) => place + 1).join(" and ")} have the name ${quoted(name)}. ` +
        `Pass ${flag} NUMBER ${source.flag("header")}.`,
    );
  }
  // In a list of passwords with no header, "password" is on line 2.
  const above = rowTouching(header, rows);
  if (above && (filledCount(above) >= filledCount(header) || header !== matches[0])) {
    throw unclearHeader(header, places[0], source);
  }
  return { header, index: places[0] };
}

function byPlace({ rows, separator }: Dialect, column: number | undefined, source: Source) {
  const top = topRow(rows);
  const index = column === undefined ? onlyColumn(rows, source) : column - 1;
  if (rows.every(({ cells }) => cells.length <= index)) {
    throw errorAt(
      top.line,
      `there is no column ${column}, only ${counted(top.cells.length, "column")} ` +
        `(${cellsShown(top)}). If they are split wrongly, pass ${source.flag("separator")}.`,
    );
  }
  const stated = source.settings.table?.header;
  if (
    stated &&
    top.cells.length > 1 &&
    source.comments.at(-1)?.split(separator).length === top.cells.length
  ) {
    source.warn(
      `line ${grouped(top.line)} is taken as the header, but ${source.flag("comment")} may have ` +
        `removed the real one. If so, pass ${source.flag("no-header")} instead of ${source.flag("header")}.`,
    );
  }
  if (stated !== undefined)
    return { header: stated ? statedHeader(rows, index, source) : undefined, index };

  const cell = quoted(top.cells[index] ?? "");
  const [header, noHeader] = [source.flag("header"), source.flag("no-header")];
  if (column === undefined || top !== rows[0] || namesNumbers(top, rows)) {
    throw errorAt(
      top.line,
      `${cell} may be a header or a key. Pass ${header} (or ${source.flag("column")} ${cell}) ` +
        `if it is a header, or ${noHeader} if it is a key.`,
    );
  }
  if (cellsOverNumbers(top, rows).length === 0) {
    source.warn(
      `line ${grouped(top.line)}, ${cell}, is kept as a key (${noHeader} says so). ` +
        `If it is a header, pass ${header}.`,
    );
  }
  return { index };
}

/** The row that --header means. */
function statedHeader(rows: Row[], index: number, source: Source): Row {
  // A title stands in the first column alone.
  const header = rows.find(({ cells }) => cells.slice(1).some(isFilled)) ?? rows[0];
  if (rowTouching(header, rows)) throw unclearHeader(header, index, source);
  const next = rowsBelow(header, rows).at(0);
  if (next && namesNumbers(next, rows)) {
    const advice = `a second header, it seems, but kept as a key; ${source.flag("skip")} ${next.line - 1} drops it`;
    source.notice(advice, next.line, next.cells[index] ?? "");
  }
  return header;
}

/** The one column that holds anything, if there is only one. */
function onlyColumn(rows: Row[], source: Source): number {
  const { width } = usualWidth(rows);
  const places = [...Array(width).keys()];
  const used = places.filter((place) => rows.some(({ cells }) => isFilled(cells[place])));
  if (used.length <= 1) return used[0] ?? 0;
  const top = topRow(rows);
  // A header in a comment leaves no doubt that this is a table.
  const otherwise = top.cells[0].startsWith("#") ? "" : orWholeLines(source);
  throw errorAt(
    top.line,
    `there are ${used.length} columns (${cellsShown(top)}). Choose one with ${source.flag("column")} ` +
      `NAME or NUMBER.${otherwise}`,
  );
}
