// A JSON array, or JSON Lines, of strings, numbers, or records from which --column picks a field.
import { getManyValues, none } from "stream-chain/core";
import { jsonParser, type Token } from "stream-json/core/parser.js";
import { quoted } from "../wording.js";
import {
  errorAt,
  isSameName,
  LIMITS,
  orWholeLines,
  pastLimit,
  type Reading,
  type Source,
} from "./source.js";

export async function* readJson(
  sample: string,
  text: AsyncIterable<string>,
  source: Source,
): Reading {
  const isArray = /^\s*\[/.test(sample) && !isArrayPerLine(sample, source);
  const picker = new KeyPicker(isArray ? 1 : 0, source);
  const parse = jsonParser({
    jsonStreaming: !isArray,
    streamValues: false,
    maxDepth: Infinity, // The picker has the limit.
    maxPackedLength: LIMITS.length,
  });

  function read(part: string | typeof none): void {
    let tokens;
    try {
      tokens = parse(part as string); // The types leave out `none`, which ends the input.
    } catch (error) {
      if (error instanceof RangeError)
        throw pastLimit(picker.line, "a value", LIMITS.length, "characters");
      const problem =
        part === none
          ? "the JSON is cut short"
          : `${quoted(part.trim())} is not valid JSON (${(error as Error).message})`;
      throw errorAt(picker.line, `${problem}.${orWholeLines(source)}`);
    }
    if (tokens !== none) for (const token of getManyValues(tokens)) picker.take(token);
  }

  for await (const piece of text) {
    // A line at a time, since the parser does not count them.
    for (const part of piece.split(/(?<=\n)/)) {
      read(part);
      if (part.endsWith("\n")) picker.line++;
    }
    yield;
  }
  read(none);
}

/** Whether this is JSON Lines of rows, rather than one array of entries. */
function isArrayPerLine(sample: string, { path, settings }: Source): boolean {
  const isCalledRows =
    /\.(jsonl|ndjson)(\.gz)?$/i.test(path) && typeof settings.table?.column === "number";
  return (
    /^\s*\[.*\][ \t]*\n\s*\[/.test(sample) ||
    (isCalledRows && /^\s*\[ *[^\s[\]{].*\]\s*$/.test(sample))
  );
}

/** A record that is being read: an object, or an array whose fields are named by their numbers. */
interface OpenRecord {
  isArray: boolean;
  fields: number;
  firstNames: string[];
  /** How the current field fits --column. A loose match differs in case or spaces. */
  match?: "exact" | "loose";
  exactMatches: number;
  looseMatches: number;
  /** The values of a loose match. They wait, because an exact match may follow. */
  held: [Token, number][];
}

/** Finds the keys among the tokens, without building any value. */
class KeyPicker {
  line = 1;
  #depth = 0;
  #record: OpenRecord | undefined;
  readonly #column;

  constructor(
    readonly entryDepth: number,
    readonly source: Source,
  ) {
    this.#column = source.settings.table?.column;
  }

  take(token: Token): void {
    const { name } = token;
    if (name === "endArray" || name === "endObject") {
      if (--this.#depth === this.entryDepth) this.#close(this.#record!);
      return;
    }
    // 0 for an entry, 1 for a field of a record, 2 for an item of a field.
    const level = this.#depth - this.entryDepth;
    const opens = name === "startArray" || name === "startObject";
    if (opens && ++this.#depth > LIMITS.nesting)
      throw pastLimit(this.line, "the JSON", LIMITS.nesting, "levels of nesting");
    if (level === 0 && opens) {
      const isArray = name === "startArray";
      this.#record = {
        isArray,
        fields: 0,
        firstNames: [],
        exactMatches: 0,
        looseMatches: 0,
        held: [],
      };
    } else if (level === 0) this.#add(token, this.line);
    if (level <= 0) return;

    const record = this.#record!;
    if (level === 1 && record.isArray) this.#startField(record, record.fields + 1);
    if (level === 1 && name === "keyValue") this.#startField(record, token.value);
    else if (level === 1 && name === "startArray") return;
    else if (record.match === "exact") this.#add(token, this.line);
    else if (record.match === "loose" && record.exactMatches === 0) {
      // So long a field is the list itself, and must not fill memory.
      if (record.held.push([token, this.line]) > LIMITS.columns) this.#release(record);
    }
  }

  #startField(record: OpenRecord, name: string | number): void {
    const column = this.#column;
    if (++record.fields <= 10) record.firstNames.push(quoted(String(name)));
    record.match = undefined;
    if (name === column) record.match = "exact";
    else if (typeof name === "string" && column !== undefined && isSameName(name, String(column)))
      record.match = "loose";
    if (record.match) record[`${record.match}Matches`]++;
  }

  #add(token: Token, line: number): void {
    const { name } = token;
    if (name === "stringValue" || name === "numberValue") return this.source.add(token.value, line);
    if (name === "nullValue") return this.source.notice("a null, which gives no key", line, "null");
    const what = "value" in token ? quoted(String(token.value)) : "an object or a nested array";
    throw errorAt(line, `${what} is not a string or a number.`);
  }

  #release({ held }: OpenRecord): void {
    for (const [token, line] of held.splice(0)) this.#add(token, line);
  }

  #close(record: OpenRecord): void {
    if (record.exactMatches > 0) return;
    if (record.looseMatches === 1) return this.#release(record);
    const flag = this.source.flag("column");
    const lack =
      this.#column === undefined ? "" : `, but no single ${quoted(String(this.#column))}`;
    throw errorAt(
      this.line,
      record.isArray
        ? `an array of ${record.fields} values: choose one with ${flag} NUMBER.`
        : `an object with the fields ${record.firstNames.join(", ") || "(none)"}${lack}: choose one with ${flag} NAME.`,
    );
  }
}
