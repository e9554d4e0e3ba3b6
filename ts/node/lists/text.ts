// From a list's bytes to text in which every line ends with "\n" and keeps its number.
// In Node this library replaces TextDecoder, which gets Big5, GBK and others wrong.
import { getBOMEncoding, TextDecoder } from "@exodus/bytes/encoding-browser.js";
import { grouped } from "../wording.js";
import type { Bytes } from "./bytes.js";
import { countOf, errorAt, LIMITS, pastLimit, type Source } from "./source.js";

/** The text in pieces of any length, with CRLF and CR as LF. `start` is the first few bytes. */
export async function* readText(bytes: Bytes, start: Uint8Array, source: Source) {
  const encoding = getBOMEncoding(start) ?? source.settings.encoding ?? "utf-8";
  const decoder = new TextDecoder(encoding, { fatal: true });
  const flag = source.flag("encoding");
  let [line, heldCr, sawLf, firstLoneCr] = [1, "", false, 0];
  const lineAt = (text: string, at: number) =>
    line + text.slice(0, at).split(/\r\n?|\n/).length - 1;

  function decode(piece?: Uint8Array): string {
    let text = heldCr;
    try {
      text += decoder.decode(piece, { stream: piece !== undefined });
    } catch {
      // The error has no position. The piece may start inside a character, which is not the fault.
      text += new TextDecoder(encoding).decode(piece, { stream: true }).replace(/^\ufffd+/, "");
      throw errorAt(
        lineAt(text, Math.max(0, text.indexOf("\ufffd"))),
        `bytes that are not ${encoding.toUpperCase()}. If this is a list, name its encoding with ` +
          `${flag}, such as windows-1252 or shift_jis.`,
      );
    }
    if (!source.settings.encoding && text.includes("\0")) {
      throw errorAt(
        lineAt(text, text.indexOf("\0")),
        `a NUL character, so this may not be text. If it is UTF-16, pass ${flag} utf-16le or ` +
          `utf-16be; to keep NULs, pass ${flag} utf-8.`,
      );
    }
    sawLf ||= text.includes("\n");
    const loneCr = firstLoneCr ? -1 : text.search(/\r[^\r\n]/);
    if (loneCr >= 0) firstLoneCr = lineAt(text, loneCr);
    // The next piece may start with this CR's LF.
    heldCr = piece && text.endsWith("\r") ? "\r" : "";
    text = text.slice(0, text.length - heldCr.length).replace(/\r\n?/g, "\n");
    line += countOf("\n", text);
    return text;
  }

  for await (const piece of bytes) yield decode(piece);
  yield decode();
  if (sawLf && firstLoneCr) {
    const first = `the first on line ${grouped(firstLoneCr)}`;
    source.warn(`a lone carriage return was read as a line end (${first}).`);
  }
}

/** Regroups text into whole lines, without their ends. */
export async function* wholeLines(text: AsyncIterable<string>): AsyncGenerator<string[]> {
  let unfinished = "";
  let count = 0;
  for await (const piece of text) {
    const lines = piece.split("\n");
    lines[0] = unfinished + lines[0];
    if (lines[0].length > LIMITS.length) {
      throw pastLimit(count + 1, "this line", LIMITS.length, "characters");
    }
    unfinished = lines.pop()!;
    count += lines.length;
    if (lines.length > 0) yield lines;
  }
  if (unfinished) yield [unfinished];
}

/** Whether a table is inside a quoted cell after this line. An inch mark, as in 5", opens none. */
function endsInQuotes(line: string, startsInQuotes: boolean): boolean {
  if (countOf('"', line) % 2 === 0) return startsInQuotes;
  return !startsInQuotes && /(?<![\p{L}\p{N}])"/u.test(line);
}

/** Empties the lines that --skip and --comment name, which leaves the others their numbers. */
export async function* withoutSkipped(
  text: AsyncIterable<string>,
  isTable: boolean,
  source: Source,
) {
  const { skip, comment, table } = source.settings;
  if (skip === 0 && comment === undefined) return void (yield* text);
  let [number, inQuotes, sawText] = [0, false, false];
  function kept(line: string): string {
    if (++number <= skip) return "";
    if (comment && !inQuotes && line.trimStart().startsWith(comment)) {
      if (!sawText && number < 1000)
        source.comments.push(line.trimStart().slice(comment.length, 4096));
      return "";
    }
    sawText ||= line.trim() !== "";
    if (isTable && !table?.noQuotes) inQuotes = endsInQuotes(line, inQuotes);
    return line;
  }
  for await (const lines of wholeLines(text)) yield `${lines.map(kept).join("\n")}\n`;
}
