// A JSON array, or JSON Lines, of strings, numbers, or records from which --column picks a field.
import { Tokenizer, TokenParser, TokenType } from "@streamparser/json";
import { quoted } from "../wording.js";
import { type Entries, errorAt, Fault, isSameName, type Source } from "./source.js";

/** Leaves every value as it was written. */
class FaithfulTokenizer extends Tokenizer {
  constructor() {
    super();
    // The library's own decoder drops U+FEFF from inside a string, and it has no option for that.
    const { bufferedString } = this as unknown as { bufferedString: { decoder: unknown } };
    bufferedString.decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  }

  /** As a number, a long id would lose its last digits. */
  protected override parseNumber(digits: string): number {
    return digits as unknown as number;
  }
}

export async function* readJson(text: AsyncIterable<string>, source: Source) {
  let entries: Entries = { texts: [], lines: [] };
  let line = 1;
  let parser: TokenParser | undefined;
  const tokenizer = new FaithfulTokenizer();
  tokenizer.onToken = (token) => {
    parser ??= itemParser(token.token === TokenType.LEFT_BRACKET, (item) => {
      for (const key of keysOf(item, line, source)) {
        entries.texts.push(key);
        entries.lines.push(line);
      }
    });
    parser.write(token);
  };

  /** The parser's errors are of no one class, so all that it throws is taken for bad JSON. */
  function parse(problem: string, step: () => void): void {
    try {
      step();
    } catch (error) {
      if (error instanceof Fault) throw error;
      const found = /Unexpected (?:\w+ \()?("(?:[^"\\]|\\.){1,40}")/.exec(String(error))?.[1];
      throw errorAt(
        line,
        `${problem}${found ? ` (${found} is out of place)` : ""}. ` +
          `If each whole line is a key, pass ${source.flag("format")} lines.`,
      );
    }
  }

  for await (const piece of text) {
    parse("this is not valid JSON", () => {
      // A line at a time, since the parser does not count them.
      for (const part of piece.split(/(?<=\n)/)) {
        tokenizer.write(part);
        if (part.endsWith("\n")) line++;
      }
    });
    yield entries;
    entries = { texts: [], lines: [] };
  }
  parse("the JSON is cut short", () => {
    tokenizer.end();
    if (parser && !parser.isEnded) parser.end();
  });
  yield entries;
}

/** Hands over, and then forgets, each item of one array, or else each of a run of values. */
function itemParser(isArray: boolean, take: (item: unknown) => void): TokenParser {
  const options = isArray ? { paths: ["$.*"] } : { paths: ["$"], separator: "" };
  const parser = new TokenParser({ ...options, keepStack: false });
  parser.onValue = ({ value }) => take(value);
  return parser;
}

/** An item's key; or its keys, where the chosen field is itself an array. */
function keysOf(item: unknown, line: number, source: Source): string[] {
  if (typeof item === "string") return [item];
  const value = typeof item === "object" && item ? fieldOf(item, line, source) : item;
  return [value].flat().flatMap((key) => {
    if (typeof key === "string") return [key];
    if (key !== null)
      throw errorAt(line, `${quoted(JSON.stringify(key))} is not a string or a number.`);
    source.notice("a null, which gives no key", line, "null");
    return [];
  });
}

function fieldOf(record: object, line: number, source: Source): unknown {
  const column = source.settings.table?.column;
  const fields: [string, unknown][] = Object.entries(record);
  const flag = source.flag("column");
  if (Array.isArray(record)) {
    if (typeof column === "number" && column <= record.length) return fields[column - 1][1];
    throw errorAt(line, `an array of ${record.length} values: choose one with ${flag} NUMBER.`);
  }
  const matches = fields.filter(
    ([name]) => column !== undefined && isSameName(name, String(column)),
  );
  const match = matches.length > 1 ? matches.find(([name]) => name === column) : matches[0];
  if (match) return match[1];
  const names = fields.slice(0, 10).map(([name]) => quoted(name));
  const lack = column === undefined ? "" : `, but no single ${quoted(String(column))}`;
  throw errorAt(
    line,
    `an object with the fields ${names.join(", ") || "(none)"}${lack}: choose one with ${flag} NAME.`,
  );
}
