// What the readers of every format share.

export type Format = "lines" | "csv" | "json";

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
  /** Absent unless an option for tables is meant for this list. */
  table?: TableSettings;
}

/** Some entries of a list as they were written, each with the line that it stands on. */
export interface Entries {
  texts: string[];
  lines: number[];
}

/** One list that is being read. */
export interface Source {
  settings: ListSettings;
  /** Whether the key rule drops the spaces around a key. */
  trims: boolean;
  /** An option as it is typed for this list: --column, or --exclude-column. */
  flag(name: string): string;
  warn(message: string): void;
  /** Counts something odd, which becomes one warning when the list ends. */
  notice(problem: string, line: number, text: string): void;
}

/** Text with no line end for this long is not a list, and would only fill memory. */
export const LONGEST_LINE = 2 ** 24;

/** What is wrong with a list. The reader adds the list's name. */
export class Fault extends Error {
  line?: number;
}

export function errorAt(line: number, message: string): Fault {
  return Object.assign(new Fault(message), { line });
}

export function countLineEnds(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

/** Takes pieces until they add up to `size`, and gives a stream that still has them all. */
export async function peek<T extends { length: number }>(pieces: AsyncIterable<T>, size: number) {
  const iterator = pieces[Symbol.asyncIterator]();
  const head: T[] = [];
  for (let taken = 0; taken < size;) {
    const next = await iterator.next();
    if (next.done) break;
    head.push(next.value);
    taken += next.value.length;
  }
  async function* all() {
    try {
      yield* head;
      yield* { [Symbol.asyncIterator]: () => iterator };
    } finally {
      await iterator.return?.();
    }
  }
  return { head, all: all() };
}

/** Whether two column names differ only in case, accents' encoding or the spaces around them. */
export function isSameName(one: string, other: string): boolean {
  const plain = (name: string) => name.normalize().toLowerCase().replace(/\s+/g, " ").trim();
  return one === other || plain(one) === plain(other);
}
