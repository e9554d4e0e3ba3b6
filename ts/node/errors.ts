// The errors of bloomery/node and the command. The list reader uses this file in browsers too.
import { FilterError } from "../index.js";
import { grouped } from "./wording.js";

/** An option is unknown, has a wrong value, or does not fit the others. */
export function badOption(message: string): FilterError {
  return new FilterError("bad-option", message);
}

/** A list cannot be read as it stands. The code is `bad-list`. */
export class ListError extends FilterError {
  /** The list's path as it was given, or "standard input". */
  readonly file: string;
  /** Counted from 1. Undefined if the fault is not on one line. */
  readonly line: number | undefined;

  constructor(file: string, line: number | undefined, problem: string) {
    super("bad-list", `${file}: ${line === undefined ? "" : `line ${grouped(line)}: `}${problem}`);
    this.file = file;
    this.line = line;
  }
}
