// A JSON array, or JSON Lines, of strings, numbers, or records from which --column picks a field.
import { getManyValues, none } from "stream-chain/core";
import { jsonParser, type Token } from "stream-json/core/parser.js";
import { say } from "../../diagnostics/message.js";
import { quoted } from "../../diagnostics/wording.js";
import { isSameName, LIMITS, type List, type Reading } from "../list.js";

export async function* readJson(sample: string, text: AsyncIterable<string>, list: List): Reading {
  const isArray = /^\s*\[/.test(sample) && !isArrayPerLine(sample, list);
  const picker = new KeyPicker(isArray ? 1 : 0, list);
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
        throw list.pastLimit(picker.line, "a value", LIMITS.length, "characters");
      const problem =
        part === none
          ? "the JSON is cut short"
          : `${quoted(part.trim())} is not valid JSON (${(error as Error).message})`;
      throw list.error(picker.line, say`${problem}.${list.orWholeLines()}`, { cause: "bad-json" });
    }
    picker.idleLength += part === none ? 0 : part.length;
    if (tokens !== none) for (const token of getManyValues(tokens)) picker.take(token);
    if (picker.idleLength > LIMITS.length) {
      throw list.pastLimit(picker.line, "this row", LIMITS.length, "characters without a key");
    }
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
function isArrayPerLine(sample: string, { settings }: List): boolean {
  const isCalledRows =
    /\.(jsonl|ndjson)(\.gz)?$/i.test(settings.source.name) &&
    typeof settings.table?.column === "number";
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
  /** Whether the current field's value is an array, whose items are the keys. */
  holdsArray?: boolean;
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
  /** About how many characters were read since a row began or gave a key. */
  idleLength = 0;
  #depth = 0;
  #record: OpenRecord | undefined;
  readonly #column;

  constructor(
    readonly entryDepth: number,
    readonly list: List,
  ) {
    this.#column = list.settings.table?.column;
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
      throw this.list.pastLimit(this.line, "the JSON", LIMITS.nesting, "levels of nesting");
    if (level === 0) this.idleLength = 0;
    if (level === 0 && opens) {
      const counts = { fields: 0, exactMatches: 0, looseMatches: 0 };
      this.#record = { isArray: name === "startArray", firstNames: [], held: [], ...counts };
    } else if (level === 0) this.#add(token, this.line);
    // What is nested deeper belongs to a value that was already rejected, or that is ignored.
    if (level <= 0 || level > (this.#record!.holdsArray ? 2 : 1)) return;

    const record = this.#record!;
    if (level === 1) record.holdsArray = name === "startArray";
    if (level === 1 && record.isArray) this.#startField(record, record.fields + 1);
    if (level === 1 && name === "keyValue") this.#startField(record, token.value);
    else if (level === 1 && record.holdsArray) return;
    else if (record.match === "exact") this.#add(token, this.line);
    else if (record.match === "loose" && record.exactMatches === 0) {
      // So long a field is the list itself, and must not fill memory.
      if (record.held.push([token, this.line]) > LIMITS.columns) this.#release(record);
    }
  }

  #startField(record: OpenRecord, name: string | number): void {
    const column = this.#column;
    if (++record.fields <= 10) record.firstNames.push(String(name));
    record.match = undefined;
    if (name === column) record.match = "exact";
    else if (typeof name === "string" && column !== undefined && isSameName(name, String(column)))
      record.match = "loose";
    if (record.match) record[`${record.match}Matches`]++;
  }

  #add(token: Token, line: number): void {
    const { name } = token;
    this.idleLength = 0;
    if (name === "stringValue" || name === "numberValue") return this.list.add(token.value, line);
    if (name === "nullValue")
      return this.list.notice("a null, which gives no key", line, "null", "empty-cell");
    const text = "value" in token ? String(token.value) : name === "startArray" ? "[…]" : "{…}";
    this.list.reject(text, line, "a string or a number");
  }

  #release({ held }: OpenRecord): void {
    for (const [token, line] of held.splice(0)) this.#add(token, line);
  }

  #close(record: OpenRecord): void {
    if (record.exactMatches > 0) return;
    if (record.looseMatches === 1) return this.#release(record);
    const { list } = this;
    const row = record.isArray
      ? `an array of ${record.fields} values`
      : `an object with the fields ${record.firstNames.map(quoted).join(", ") || "(none)"}`;
    const wanted = this.#column === undefined ? undefined : quoted(String(this.#column));
    if (list.settings.skipInvalid && wanted) {
      return list.reject(record.isArray ? "[…]" : "{…}", this.line, `a row with one ${wanted}`);
    }
    const columns = {
      cells: record.firstNames,
      are: record.isArray ? "unknown" : "fields",
    } as const;
    const advice = say`choose one with ${list.option("column")}, by its ${record.isArray ? "number" : "name"}`;
    const skip = say`, or pass ${list.options({ skipInvalid: true })} to leave out such rows`;
    throw list.error(
      this.line,
      wanted ? say`${row}, but no single ${wanted}: ${advice}${skip}.` : say`${row}: ${advice}.`,
      { cause: wanted ? "no-such-column" : "which-column", columns },
    );
  }
}
