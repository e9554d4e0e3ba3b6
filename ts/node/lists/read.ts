// Reads a list of any format as a stream of keys, and says what was odd about it.
import type { KeyRule } from "../../index.js";
import { ListError } from "../errors.js";
import type { Reporter } from "../reporter.js";
import { grouped, inputName, quoted } from "../wording.js";
import { detectFormat, SAMPLE_SIZE, sampleOf } from "./format.js";
import { readJson } from "./json.js";
import { readLines } from "./lines.js";
import type { List } from "./settings.js";
import { type Entries, Fault, type ListSettings, peek, type Source } from "./source.js";
import { readTable } from "./table.js";
import { readText, withoutSkipped } from "./text.js";

/** Control characters but the tab; zero-width ones; and the mark that bad decoding leaves. */
const HIDDEN = /[^\P{Cc}\t]|[\u00ad\u200b\u200e\u200f\u2060\ufeff\ufffd]/u;
const COMMENT_START = /^(#|\/\/|```)/;

export class ListReader implements Source {
  /** Entries that held nothing, or under a rule that trims, only spaces. */
  blanks = 0;
  /** Entries that held a key, duplicates included. */
  count = 0;
  readonly name: string;
  readonly settings: ListSettings;
  readonly trims: boolean;
  readonly #notices = new Map<string, { count: number; line: number; text: string }>();
  #firstCapital: { line: number; text: string } | undefined;
  #hasLowerCase = false;

  constructor(
    readonly bytes: AsyncIterable<Buffer>,
    readonly list: List,
    readonly rule: KeyRule,
    readonly reporter: Reporter,
  ) {
    this.name = inputName(list.path);
    this.settings = list.settings;
    this.trims = rule !== "exact";
  }

  flag(name: string): string {
    return `--${this.list.prefix}${name}`;
  }

  warn(message: string): void {
    this.reporter.warn(`${this.name}: ${message}`);
  }

  notice(problem: string, line: number, text: string): void {
    const seen = this.#notices.get(problem);
    if (seen) seen.count++;
    else this.#notices.set(problem, { count: 1, line, text });
  }

  /** The entries that are not blank, as they were written, a few thousand at a time. */
  async *entries(): AsyncGenerator<Entries> {
    try {
      for await (const { texts, lines } of this.#parse()) {
        const kept: Entries = { texts: [], lines: [] };
        for (let i = 0; i < texts.length; i++) {
          if (!this.#isKey(texts[i], lines[i])) continue;
          kept.texts.push(texts[i]);
          kept.lines.push(lines[i]);
        }
        this.count += kept.texts.length;
        this.blanks += texts.length - kept.texts.length;
        if (kept.texts.length > 0) yield kept;
      }
      if (this.count === 0 && !this.settings.allowEmpty) {
        throw new Fault(`it holds no keys. If that is right, pass ${this.flag("allow-empty")}.`);
      }
    } catch (error) {
      throw error instanceof Fault ? new ListError(this.name, error.line, error.message) : error;
    }
  }

  /** Once the list is read, warns of what it held that its owner may not expect. */
  remark(): void {
    for (const [problem, { count, line, text }] of this.#notices) {
      const more = count > 1 ? ` and ${grouped(count - 1)} more` : "";
      this.warn(`line ${grouped(line)} (${quoted(text)})${more}: ${problem}.`);
    }
  }

  /** Warns if some keys have capitals and some small letters, and the rule tells them apart. */
  remarkOnCase(): void {
    if (!this.#firstCapital || !this.#hasLowerCase) return;
    const { line, text } = this.#firstCapital;
    this.warn(
      `the list mixes upper and lower case (line ${grouped(line)}, ${quoted(text)}), and under ` +
        `--keys ${this.rule} a key matches only in the case given. --keys caseless ignores case.`,
    );
  }

  async *#parse(): AsyncGenerator<Entries> {
    const { path } = this.list;
    const text = withoutSkipped(readText(this.bytes, this), this);
    // With nothing to decide, a line is answered as soon as it is typed.
    if (this.settings.format === "lines") {
      yield* readLines(text);
      return;
    }
    const { head, all } = await peek(text, SAMPLE_SIZE);
    try {
      const sample = sampleOf(head.join(""));
      const format = this.settings.format ?? detectFormat(path, sample, this);
      if (format === "lines") yield* readLines(all);
      else yield* format === "json" ? readJson(all, this) : readTable(path, sample, all, this);
    } finally {
      await text.return(undefined); // Or an open pipe would keep the process alive after an error.
    }
  }

  #isKey(text: string, line: number): boolean {
    const trimmed = text.trim();
    const key = this.trims ? trimmed : text;
    if (key === "") return false;
    if (key !== trimmed) this.notice("spaces around a key, which the exact rule keeps", line, key);
    if (HIDDEN.test(key))
      this.notice("an invisible or damaged character, kept in the key", line, key);
    if (COMMENT_START.test(key) && this.settings.comment === undefined) {
      const hint = `${this.flag("comment")} '${COMMENT_START.exec(key)![0]}'`;
      this.notice(`kept as a key; if such lines are comments, pass ${hint}`, line, key);
    }
    if (key.includes(" # ")) this.notice('what follows "#" is kept as part of the key', line, key);
    if (this.rule !== "caseless") {
      if (!this.#firstCapital && key !== key.toLowerCase()) this.#firstCapital = { line, text };
      this.#hasLowerCase ||= key !== key.toUpperCase();
    }
    return true;
  }
}
