// How values read in reports and messages. Nothing here depends on the locale.

const LONGEST_QUOTE = 60;

/** 1234567 as "1,234,567". */
export function grouped(value: number): string {
  return value.toFixed(0).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** "1 key", "2 keys". */
export function counted(count: number, noun: string): string {
  return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** A share, to three figures: "0.0977%", or "1e-7" where a percentage would be mostly zeros. */
export function percent(share: number): string {
  if (share > 0 && share < 1e-5) return Number(share.toPrecision(3)).toExponential();
  return `${Number((share * 100).toPrecision(3))}%`;
}

/** A user's text inside a message: in quotes, and cut short if it is long. */
export function quoted(text: string): string {
  const shown = JSON.stringify(text.slice(0, LONGEST_QUOTE));
  return text.length > LONGEST_QUOTE ? `${shown}...` : shown;
}

/** The items that are shown, and how many more of `total` there are. */
export function andMore(shown: readonly string[], total: number, separator = ", "): string {
  const rest = total > shown.length ? ` and ${grouped(total - shown.length)} more` : "";
  return shown.join(separator) + rest;
}

/** A file's name in a message. */
export function inputName(path: string): string {
  return path === "-" ? "standard input" : path;
}

/** Epoch milliseconds as a UTC time, where a date can hold them. */
export function time(epochMs: number): string {
  const date = new Date(epochMs);
  return Number.isNaN(date.getTime()) ? String(epochMs) : date.toISOString();
}

/** Lines in which the cells of each column start at the same place. */
export function aligned(rows: readonly (readonly string[])[]): string[] {
  const width = (column: number) => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const pad = (cell: string, column: number) => cell.padEnd(width(column));
  return rows.map((row) => row.map(pad).join("  ").trimEnd());
}

/** Control characters but the tab, line separators, and the marks that reorder text on screen. */
const UNPRINTABLE = /[^\P{Cc}\t]|[\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu;

/** Escapes unprintable characters as JSON does, so a line of JSON keeps its meaning. */
export function printable(text: string): string {
  return text.replace(
    UNPRINTABLE,
    (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
