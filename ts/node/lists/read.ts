// Reads a list of any format as a stream of checked keys, and says what was odd about it.
//
//   const list = readList(file.stream(), file.name, { keys: "domain", column: "name" });
//   for await (const { keys, texts, lines } of list.entries()) filter.addMany(keys);
//   list.warnings; list.rule; list.format; list.count; list.blanks; list.skipped;
//
// The options are the list flags of `bloomery build` in camel case. A bad list throws a ListError,
// which has `file` and `line`. This runs in browsers too, if the bundler resolves ts/index.ts to
// "bloomery". To read a path or standard input in Node, use open.ts.
import type { KeyRule } from "../../index.js";
import { ListError } from "../errors.js";
import { Options } from "../options.js";
import { grouped, inputName, quoted } from "../wording.js";
import { keyOrNothing, remedyFor } from "./advice.js";
import { type Gunzip, gunzipInBrowser, piecesOf, textBytes } from "./bytes.js";
import { detectFormat, formatByName, SAMPLE_SIZE, sampleOf } from "./format.js";
import { readJson } from "./json.js";
import { readLines } from "./lines.js";
import { TextRemarks } from "./remarks.js";
import {
  KEYS_OPTION,
  type List,
  LIST_OPTIONS,
  type ListOptions,
  listsOf,
  ruleOf,
} from "./settings.js";
import {
  errorAt,
  Fault,
  type Format,
  isStrict,
  LIMITS,
  type ListSettings,
  pastLimit,
  peek,
  type Reading,
  type Source,
} from "./source.js";
import { readTable } from "./table.js";
import { readText, withoutSkipped } from "./text.js";

const MARK_RUN = new RegExp(`(?<!\\p{M})\\p{M}{${LIMITS.combiningMarks + 1}}`, "u");

/** Some entries as they were written, each with its line and its key. Lookups have no keys. */
export interface Entries {
  texts: string[];
  lines: number[];
  keys: Uint8Array[];
}

export type ListInput = AsyncIterable<Uint8Array> | ReadableStream<Uint8Array>;

export interface ReadingOptions {
  /** The entries are texts to look up, such as URLs. They are checked only under --skip-invalid. */
  isLookup?: boolean;
  onWarning?: (message: string) => void;
  gunzip?: Gunzip;
  /** Called when reading ends, for whatever reason. */
  onEnd?: () => void;
}

/** `name` is the file's name, which may give its format. */
export function readList(
  input: ListInput,
  name: string,
  options: ListOptions & { keys?: KeyRule | undefined } = {},
): ListReader {
  const checked = Options.fromObject(options, { ...KEYS_OPTION, ...LIST_OPTIONS });
  return new ListReader(input, listsOf(checked, [name]).members[0], ruleOf(checked));
}

export class ListReader implements Source {
  /** Entries that held a key, duplicates included. */
  count = 0;
  /** Entries that were empty, or comments. */
  blanks = 0;
  /** Entries that held something, but gave no key. */
  skipped = 0;
  /** Known once the first entries have come. */
  format: Format | undefined;
  /** Complete once the entries have ended. */
  readonly warnings: string[] = [];
  readonly comments: string[] = [];
  readonly name: string;
  readonly path: string;
  readonly settings: ListSettings;
  readonly isLookup: boolean;
  readonly #notices = new Map<string, { count: number; line: number; text: string }>();
  readonly #remarks: TextRemarks | undefined;
  #batch: Entries = { texts: [], lines: [], keys: [] };
  #firstKeyLength: number | undefined;

  constructor(
    private readonly input: ListInput,
    private readonly list: List,
    readonly rule: KeyRule,
    private readonly options: ReadingOptions = {},
  ) {
    [this.name, this.path, this.settings] = [inputName(list.path), list.path, list.settings];
    this.isLookup = options.isLookup ?? false;
    this.#remarks = isStrict(rule) ? undefined : new TextRemarks(this);
  }

  /** The entries that are not blank or skipped, a few thousand at a time. */
  async *entries(): AsyncGenerator<Entries> {
    const bytes = piecesOf(this.input);
    try {
      const reading = await this.#start(bytes);
      for (let done = false; !done;) {
        done = (await reading.next()).done === true;
        if (this.#batch.texts.length > 0) yield this.#batch;
        this.#batch = { texts: [], lines: [], keys: [] };
      }
      this.#finish();
    } catch (error) {
      throw error instanceof Fault ? new ListError(this.name, error.line, error.message) : error;
    } finally {
      // Closes the input. Not awaited: a read from an idle pipe may be pending.
      bytes.return().catch(() => {});
      this.options.onEnd?.();
    }
  }

  add(text: string, line: number): void {
    const { rule } = this;
    if ((rule === "exact" ? text : text.trim()) === "") return void this.blanks++;
    if (text.length > LIMITS.combiningMarks && rule !== "exact" && MARK_RUN.test(text)) {
      throw pastLimit(line, "this key", LIMITS.combiningMarks, "combining marks in a row");
    }
    if (!this.isLookup || this.settings.skipInvalid) {
      const key = keyOrNothing(text, rule);
      if (!key)
        return this.reject(
          text,
          line,
          rule === "hex" ? "an even number of hex digits" : "a host name",
        );
      if (rule === "hex" && key.length !== (this.#firstKeyLength ??= key.length)) {
        this.notice("not as long as the first key, so it may be cut short", line, text);
      }
      this.#batch.keys.push(key);
    }
    this.#remarks?.look(text, line, this.format === "lines");
    this.#batch.texts.push(text);
    this.#batch.lines.push(line);
    this.count++;
  }

  skip(text: string, line: number, reason?: string): void {
    this.skipped++;
    if (reason) this.notice(reason, line, text);
  }

  reject(text: string, line: number, expected: string): void {
    if (this.settings.skipInvalid)
      return this.skip(text, line, `skipped, since it is not ${expected}`);
    throw errorAt(
      line,
      `${quoted(text)} is not ${expected}. ${remedyFor(text, this.format, this)}`,
    );
  }

  flag(name: string): string {
    return `--${this.list.prefix}${name}`;
  }

  warn(message: string): void {
    this.warnings.push(`${this.name}: ${message}`);
    this.options.onWarning?.(`${this.name}: ${message}`);
  }

  notice(problem: string, line: number, text: string): void {
    const seen = this.#notices.get(problem);
    if (seen) seen.count++;
    else this.#notices.set(problem, { count: 1, line, text });
  }

  async #start(bytes: AsyncGenerator<Uint8Array>): Promise<Reading> {
    const { format: given, table } = this.settings;
    const { all: content, start } = await textBytes(
      bytes,
      this.options.gunzip ?? gunzipInBrowser,
      this,
    );
    const isTable = (given ?? formatByName(this.path) ?? (table && "csv")) === "csv";
    const text = withoutSkipped(readText(content, start, this), isTable, this);
    // With nothing to decide, a line is answered as soon as it is typed.
    if (given && given !== "csv" && given !== "json")
      return readLines((this.format = given), text, this);
    let length = 0;
    const { head, all } = await peek(text, (piece) => (length += piece.length) >= SAMPLE_SIZE);
    const sample = sampleOf(head.join(""));
    this.format = given ?? detectFormat(sample, this);
    if (this.format === "csv") return readTable(sample, all, this);
    return this.format === "json" ? readJson(sample, all, this) : readLines(this.format, all, this);
  }

  #finish(): void {
    const notices = Array.from(this.#notices, ([problem, { count, line, text }]) => {
      const more = count > 1 ? ` and ${grouped(count - 1)} more` : "";
      return `line ${grouped(line)} (${quoted(text)})${more}: ${problem}.`;
    });
    if (this.count === 0 && !this.settings.allowEmpty) {
      const advice =
        notices.at(-1)?.replace(/^l/, "See l") ??
        `If that is right, pass ${this.flag("allow-empty")}.`;
      throw new Fault(`it holds no keys. ${advice}`);
    }
    // In the wrong format the other warnings would mislead. A lookup's rule is the file's.
    if (!this.isLookup && this.#remarks?.adviseOnRule(this.format === "lines")) return;
    for (const notice of notices) this.warn(notice);
  }
}
