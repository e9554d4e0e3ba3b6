// Opens lists in Node. The other files of this folder also run in browsers.
import { pipeline, type Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import type { KeyRule } from "../../index.js";
import { explain } from "../failures.js";
import { openInput } from "../files.js";
import type { Reporter } from "../reporter.js";
import { inputName } from "../wording.js";
import type { Bytes } from "./bytes.js";
import { ListReader } from "./read.js";
import type { List } from "./settings.js";
import { Fault, type Source } from "./source.js";

/** Unlike DecompressionStream, zlib reads every member, waits for its reader, and tells its place. */
async function* gunzip(bytes: Bytes, source: Source): Bytes {
  const stream = createGunzip({ chunkSize: 2 ** 16 });
  let given = 0;
  async function* tallied() {
    for await (const piece of bytes) {
      given += piece.length;
      yield piece;
    }
  }
  try {
    // A failure on either side destroys the stream, and so is thrown by the loop over it.
    yield* pipeline(tallied(), stream, () => {});
  } catch (error) {
    const isDamaged = /^Z_/.test(String((error as NodeJS.ErrnoException).code));
    throw isDamaged ? new Fault("its gzip data is cut short or damaged.") : error;
  }
  if (stream.bytesWritten < given)
    source.warn("what follows the end of its gzip data was not read.");
}

/** A reader of the file at `list.path`, or of standard input for "-". Warnings go to `reporter`. */
export function openList(
  list: List,
  rule: KeyRule,
  reporter: Reporter,
  { isLookup = false } = {},
): ListReader {
  let input: Readable | undefined;
  async function* bytes(): Bytes {
    try {
      yield* (input = openInput(list.path));
    } catch (error) {
      throw explain(inputName(list.path), error);
    }
  }
  return new ListReader(bytes(), list, rule, {
    isLookup,
    gunzip,
    onWarning: (message) => reporter.warn(message),
    onEnd: () => input?.destroy(), // Or an idle pipe would keep the process alive after an error.
  });
}
