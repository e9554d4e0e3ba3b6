// Opens lists in Node. The other files of this folder also run in browsers.
import type { KeyRule } from "../../index.js";
import { explain } from "../failures.js";
import { openInput } from "../files.js";
import type { Reporter } from "../reporter.js";
import { inputName } from "../wording.js";
import { ListReader } from "./read.js";
import type { List } from "./settings.js";

async function* bytesOf(path: string): AsyncGenerator<Buffer> {
  try {
    yield* openInput(path);
  } catch (error) {
    throw explain(inputName(path), error);
  }
}

/** A reader of the file at `list.path`, or of standard input for "-". */
export function openList(list: List, rule: KeyRule, reporter: Reporter): ListReader {
  return new ListReader(bytesOf(list.path), list, rule, reporter);
}
