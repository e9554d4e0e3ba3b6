/** Hears what a long job has to say. The command prints it; a script gets warnings in its report. */
export interface Reporter {
  warn(message: string): void;
  /** What is being done. A step that will not call again is `urgent`. */
  progress(message: string, urgent?: boolean): void;
}

/** Keeps the warnings, and prints nothing. */
export class SilentReporter implements Reporter {
  readonly warnings: string[] = [];

  warn(message: string): void {
    this.warnings.push(message);
  }

  progress(): void {}
}
