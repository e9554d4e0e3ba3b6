// From a list's bytes to text in which every line ends with "\n" and keeps its number.
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { grouped } from "../wording.js";
import { countLineEnds, errorAt, Fault, LONGEST_LINE, peek, type Source } from "./source.js";

// Files by their first bytes, in hex.
const GZIP = /^1f8b/;
const BYTE_ORDER_MARKS = {
  "utf-16le": /^fffe/,
  "utf-16be": /^feff/,
  "utf-8": /^efbbbf/,
};
const NOT_TEXT = {
  "a filter or a patch, not a list": /^89424c(4d|50)/,
  "a zip archive or a spreadsheet: unpack it, or save it as CSV": /^504b0304/,
  "an old Excel file: save it as CSV": /^d0cf11e0/,
  "compressed, but not with gzip: unpack it": /^(fd377a58|28b52ffd|425a683.314159|377abcaf)/,
  "UTF-32: save it as UTF-8": /^(fffe0000|0000feff)/,
};

async function withStart(bytes: AsyncIterable<Buffer>) {
  // Waiting for more than two bytes would keep someone who types a short key waiting.
  const { head, all } = await peek(bytes, 2);
  return { start: Buffer.concat(head).toString("hex", 0, 8), all };
}

async function* gunzipped(bytes: AsyncIterable<Buffer>, source: Source): AsyncGenerator<Buffer> {
  const gunzip = createGunzip({ chunkSize: 2 ** 16 });
  let given = 0;
  async function* tallied() {
    for await (const piece of bytes) {
      given += piece.length;
      yield piece;
    }
  }
  try {
    // A failure on either side destroys the stream, and so is thrown by the loop over it.
    yield* pipeline(tallied(), gunzip, () => {});
    if (gunzip.bytesWritten < given)
      source.warn("what follows the end of its gzip data was not read.");
  } catch (error) {
    if (!(error instanceof Error && "code" in error && /^Z_/.test(String(error.code)))) throw error;
    throw new Fault(`its gzip data is cut short or damaged (${error.message}).`);
  }
}

/** The text of a list in pieces of any length, from plain or gzipped bytes. */
export async function* readText(bytes: AsyncIterable<Buffer>, source: Source) {
  let { start, all } = await withStart(bytes);
  if (GZIP.test(start)) ({ start, all } = await withStart(gunzipped(all, source)));
  for (const [what, signature] of Object.entries(NOT_TEXT)) {
    if (signature.test(start)) throw new Fault(`it is ${what}.`);
  }
  const marked = Object.entries(BYTE_ORDER_MARKS).find(([, mark]) => mark.test(start));
  const decoder = new LineDecoder(marked?.[0] ?? source.settings.encoding ?? "utf-8", source);
  for await (const piece of all) yield decoder.decode(piece);
  yield decoder.decode();
}

/** Decodes strictly, and turns CRLF and CR into LF. */
class LineDecoder {
  readonly #strict;
  /** A strict decoder cannot say where it failed, so a lenient one runs beside it. */
  readonly #lenient;
  #line = 1;
  #afterCr = false;
  #sawLf = false;
  #firstLoneCr: number | undefined;

  constructor(
    encoding: string,
    readonly source: Source,
  ) {
    this.#strict = new TextDecoder(encoding, { fatal: true });
    this.#lenient = new TextDecoder(encoding);
  }

  /** The next piece of text. No bytes mean the end. */
  decode(bytes?: Buffer): string {
    const options = { stream: bytes !== undefined };
    const text = this.#withPlainLineEnds(this.#lenient.decode(bytes, options));
    const lineOf = (mark: string) => this.#line + countLineEnds(text.split(mark, 1)[0]);
    const flag = this.source.flag("encoding");
    if (!this.source.settings.encoding && text.includes("\0")) {
      throw errorAt(
        lineOf("\0"),
        `a NUL character, so this may not be text. If it is UTF-16, pass ${flag} utf-16le; ` +
          `to keep NULs, pass ${flag} utf-8.`,
      );
    }
    try {
      this.#strict.decode(bytes, options);
    } catch {
      throw errorAt(
        lineOf("\ufffd"),
        `bytes that are not ${this.#strict.encoding.toUpperCase()}. If this is a list, name its ` +
          `encoding with ${flag}, such as windows-1252 or shift_jis.`,
      );
    }
    this.#line += countLineEnds(text);
    if (!bytes && this.#sawLf && this.#firstLoneCr) {
      const line = grouped(this.#firstLoneCr);
      this.source.warn(
        `a lone carriage return was read as a line end (the first on line ${line}).`,
      );
    }
    return text;
  }

  #withPlainLineEnds(piece: string): string {
    if (piece === "") return piece;
    this.#sawLf ||= piece.includes("\n");
    if (this.#afterCr && !/^[\r\n]/.test(piece)) this.#firstLoneCr ??= this.#line - 1;
    const text = this.#afterCr && piece.startsWith("\n") ? piece.slice(1) : piece;
    this.#afterCr = text.endsWith("\r");
    if (!text.includes("\r")) return text;
    const loneCr = text.search(/\r[^\r\n]/);
    if (loneCr >= 0) this.#firstLoneCr ??= this.#line + countLineEnds(text.slice(0, loneCr));
    return text.replace(/\r\n?/g, "\n");
  }
}

/** Regroups text into whole lines, without their ends. */
export async function* wholeLines(text: AsyncIterable<string>): AsyncGenerator<string[]> {
  let unfinished = "";
  let count = 0;
  for await (const piece of text) {
    const lines = piece.split("\n");
    lines[0] = unfinished + lines[0];
    if (lines[0].length > LONGEST_LINE) {
      throw errorAt(count + 1, `it is longer than ${grouped(LONGEST_LINE)} characters.`);
    }
    unfinished = lines.pop()!;
    count += lines.length;
    if (lines.length > 0) yield lines;
  }
  if (unfinished) yield [unfinished];
}

/** Empties the lines that --skip and --comment name, which leaves the others their numbers. */
export async function* withoutSkipped(text: AsyncIterable<string>, source: Source) {
  const { skip, comment } = source.settings;
  if (skip === 0 && comment === undefined) {
    yield* text;
    return;
  }
  const isComment = (line: string) => comment && line.trimStart().startsWith(comment);
  let number = 0;
  for await (const lines of wholeLines(text)) {
    const kept = lines.map((line) => (++number <= skip || isComment(line) ? "" : line));
    yield `${kept.join("\n")}\n`;
  }
}
