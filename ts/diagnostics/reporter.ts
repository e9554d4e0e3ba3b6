// What a job says while it runs.
import { type Fix, inScript, type Message, spelled, type Spelling } from "./message.js";

/** What a warning is about. docs/command.md describes each code. */
export type DiagnosticCode =
  | "other-format"
  | "unread-shape"
  | "mixed-case"
  | "odd-entry"
  | "skipped-entry"
  | "guessed-layout"
  | "lost-data"
  | "public-suffix"
  | "not-allowed"
  | "odd-stamp"
  | "older-stamp"
  | "overloaded"
  | "fewer-keys"
  | "changed-key-rule"
  | "changed-precision"
  | "no-patch"
  | "nothing-to-do"
  | "host-limit"
  | "not-removed";

export interface Diagnostic {
  code: DiagnosticCode;
  message: string;
  /** Options that remove the problem, if any do. */
  fix?: Fix;
}

/** What every report ends with. */
export interface Warnings {
  /** The message of each diagnostic. */
  warnings: string[];
  diagnostics: Diagnostic[];
}

/** Keeps the warnings for the report, and prints nothing. A front end extends it to show more. */
export class Reporter {
  readonly diagnostics: Diagnostic[] = [];

  constructor(readonly spelling: Spelling = inScript) {}

  /** Does nothing without a message, so that it can take the result of a check. */
  warn(code: DiagnosticCode, message: Message | string | undefined): void {
    if (message === undefined) return;
    const fix = typeof message === "string" ? undefined : message.fix;
    this.diagnostics.push({ code, message: spelled(message, this.spelling), ...(fix && { fix }) });
  }

  /** What is being done. A step that will not call again is `urgent`. */
  progress?(message: string, urgent?: boolean): void;

  /** Runs `cleanUp` if a signal ends the process, until the returned function is called. */
  onInterrupt?(cleanUp: () => void): () => void;

  /** The report: the fields that are defined, as in JSON, and the warnings so far. */
  report<Fields extends object>(fields: Fields): Fields & Warnings {
    const { diagnostics } = this;
    const defined = Object.entries(fields).filter(([, value]) => value !== undefined);
    const warnings = diagnostics.map(({ message }) => message);
    return { ...(Object.fromEntries(defined) as Fields), warnings, diagnostics };
  }
}
