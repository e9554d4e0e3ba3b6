// What the readers of every format share.
import type { KeyRule } from "../../index.js";
import { grouped } from "../wording.js";

export const FORMATS = ["lines", "csv", "json", "hosts", "adblock", "pwned"] as const;
export type Format = (typeof FORMATS)[number];

/** Far above real use. They bound the memory and time that a small compressed file can cost. */
export const LIMITS = {
  /** Of a line, a row or a JSON value, and so of a key. */
  length: 2 ** 24,
  /** In a row. Normalizing them takes quadratic time. */
  combiningMarks: 256,
  columns: 2 ** 14,
  linesPerRow: 2 ** 16,
  nesting: 256,
};

export interface TableSettings {
  /** A name, or a number counted from 1. */
  column?: string | number;
  header?: boolean;
  separator?: string;
  noQuotes?: boolean;
  ragged?: boolean;
}

export interface ListSettings {
  /** Absent if the name and the content are to decide. */
  format?: Format;
  encoding?: string;
  comment?: string;
  skip: number;
  allowEmpty: boolean;
  skipInvalid: boolean;
  /** Absent unless an option for tables is meant for this list. */
  table?: TableSettings;
}

/** One list that is being read. */
export interface Source {
  readonly path: string;
  readonly settings: ListSettings;
  readonly rule: KeyRule;
  /** Whether the entries are texts to look up, which need not be keys. */
  readonly isLookup: boolean;
  /** The lines that --comment dropped from the top of the list. */
  readonly comments: string[];
  /** The entries so far that held a key. */
  readonly count: number;
  /** Takes an entry as it was written. */
  add(text: string, line: number): void;
  /** Counts an entry that gives no key. With a reason, it also becomes a warning. */
  skip(text: string, line: number, reason?: string): void;
  /** Stops at an invalid entry, or skips it under --skip-invalid. */
  reject(text: string, line: number, expected: string): void;
  /** An option as it is typed for this list: --column, or --exclude-column. */
  flag(name: string): string;
  warn(message: string): void;
  /** Counts something odd, which becomes one warning when the list ends. */
  notice(problem: string, line: number, text: string): void;
}

/** A format's reader. It adds entries to its source, and yields when they should be passed on. */
export type Reading = AsyncGenerator<void>;

/** Whether some text is not a key under `rule`. Such rules need no guesses: they check each key. */
export const isStrict = (rule: KeyRule) => rule === "host" || rule === "domain" || rule === "hex";

/** What is wrong with a list. The reader adds the list's name. */
export class Fault extends Error {
  line?: number;
}

export function errorAt(line: number, message: string): Fault {
  return Object.assign(new Fault(message), { line });
}

export function pastLimit(line: number, what: string, limit: number, unit: string): Fault {
  return errorAt(line, `${what} has more than ${grouped(limit)} ${unit}, which is the limit.`);
}

/** The last sentence of many messages. A line that is in doubt is never a key of a strict rule. */
export function orWholeLines(source: Source): string {
  if (isStrict(source.rule)) return "";
  const alone = source.settings.table ? " and no table option" : "";
  return ` If each whole line is a key, pass ${source.flag("format")} lines${alone}.`;
}

export function countOf(character: string, text: string): number {
  let count = 0;
  for (let at = text.indexOf(character); at >= 0; at = text.indexOf(character, at + 1)) count++;
  return count;
}

/** Takes pieces until they are `enough`, and gives a stream that still has them all. */
export async function peek<T>(pieces: AsyncGenerator<T>, enough: (piece: T) => boolean) {
  const head: T[] = [];
  for (let next = await pieces.next(); !next.done; next = await pieces.next()) {
    head.push(next.value);
    if (enough(next.value)) break;
  }
  async function* all() {
    yield* head;
    yield* pieces;
  }
  return { head, all: all() };
}

/** Whether two column names differ only in case, accents' encoding or the spaces around them. */
export function isSameName(one: string, other: string): boolean {
  const plain = (name: string) => name.toLowerCase().normalize().replace(/\s+/g, " ").trim();
  return one === other || (one.length < 4096 && plain(one) === plain(other));
}
