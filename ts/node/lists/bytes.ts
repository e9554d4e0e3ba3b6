// A list's bytes: decompressed, in small pieces, and not those of some other kind of file.
import { Fault, peek, type Source } from "./source.js";

export type Bytes = AsyncGenerator<Uint8Array>;
export type Gunzip = (bytes: Bytes, source: Source) => AsyncIterable<Uint8Array>;

/** Each later step holds about one piece, so memory does not grow with the list. */
const PIECE_BYTES = 2 ** 16;
const SIGNATURE_BYTES = 8;

// Files by their first bytes, in hex.
const GZIP = /^1f8b/;
const NOT_TEXT = {
  "a filter or a patch, not a list": /^89424c(4d|50)/,
  "a zip archive or a spreadsheet: unpack it, or save it as CSV": /^504b0304/,
  "an old Excel file: save it as CSV": /^d0cf11e0/,
  "compressed, but not with gzip: unpack it": /^(fd377a58|28b52ffd|425a683.314159|377abcaf)/,
  "UTF-32: save it as UTF-8": /^(fffe0000|0000feff)/,
};

export async function* piecesOf(input: AsyncIterable<Uint8Array> | ReadableStream<Uint8Array>) {
  for await (const chunk of "getReader" in input ? chunksOf(input) : input) {
    for (let at = 0; at < chunk.length; at += PIECE_BYTES)
      yield chunk.subarray(at, at + PIECE_BYTES);
  }
}

/** Safari cannot loop over a stream. */
async function* chunksOf(stream: ReadableStream<Uint8Array>): Bytes {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    await reader.cancel();
  }
}

/** The browser's decompressor. It refuses a file of several gzip members. */
export async function* gunzipInBrowser(bytes: Bytes): Bytes {
  const input = new ReadableStream<BufferSource>({
    async pull(stream) {
      const next = await bytes.next();
      if (next.done) stream.close();
      else stream.enqueue(next.value.slice());
    },
  });
  try {
    yield* chunksOf(input.pipeThrough(new DecompressionStream("gzip")));
  } catch {
    throw new Fault(
      "its gzip data is cut short or damaged, or has several parts, which a browser cannot read. " +
        "Unpack it first.",
    );
  }
}

async function withStart(bytes: Bytes) {
  const first: number[] = [];
  // A line feed is enough too: someone who types a short key must not be kept waiting.
  const { all } = await peek(bytes, (piece) => {
    return (
      first.push(...piece.subarray(0, SIGNATURE_BYTES)) >= SIGNATURE_BYTES || first.includes(10)
    );
  });
  const hex = first.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  return { start: Uint8Array.from(first), hex, all };
}

/** The bytes of the list's text, and a copy of the first few. */
export async function textBytes(bytes: Bytes, gunzip: Gunzip, source: Source) {
  let file = await withStart(bytes);
  if (GZIP.test(file.hex)) file = await withStart(piecesOf(gunzip(file.all, source)));
  for (const [what, signature] of Object.entries(NOT_TEXT)) {
    if (signature.test(file.hex)) throw new Fault(`it is ${what}.`);
  }
  return file;
}
