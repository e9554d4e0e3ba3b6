// All that is printed goes through here, so that no key or file name can steer a terminal.
import { asFlags, type Message } from "../diagnostics/message.js";
import { type DiagnosticCode, Reporter } from "../diagnostics/reporter.js";
import { printable } from "../diagnostics/wording.js";
import { isSystemError, withContext } from "../node/io/failures.js";

const PROGRESS_EVERY_MS = 200;
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;
const CLEAR_LINE = "\r\x1b[K";

/** One run's standard output and standard error. */
export class Terminal extends Reporter {
  /** Whether the reader of standard output has gone, as `head` does. Later output is dropped. */
  closed = false;
  /** Set when standard output carries a file, which sends the report to standard error. */
  #outputTaken = false;
  #progressShown = false;
  #progressDue = performance.now() + PROGRESS_EVERY_MS;

  constructor() {
    super(asFlags);
    // A failed write reports to its own callback; with no listener it would also crash.
    for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});
  }

  /** Prints `lines`, and resolves once they are taken, so a slow reader holds the writer back. */
  async print(lines: readonly string[]): Promise<void> {
    const text = lines.map((line) => `${printable(line)}\n`).join("");
    this.clearProgress();
    if (this.#outputTaken) process.stderr.write(text);
    else await this.#write(text);
  }

  /** Sends a whole file to standard output. */
  async send(bytes: Uint8Array): Promise<void> {
    this.#outputTaken = true;
    await this.#write(bytes);
  }

  override warn(code: DiagnosticCode, message: Message | string | undefined): void {
    super.warn(code, message);
    if (message !== undefined) this.complain(`warning: ${this.diagnostics.at(-1)!.message}`);
  }

  override onInterrupt(cleanUp: () => void): () => void {
    const stopWatching = () => SIGNALS.forEach((signal) => process.off(signal, onSignal));
    function onSignal(signal: NodeJS.Signals): void {
      cleanUp();
      stopWatching();
      process.kill(process.pid, signal); // With no listener left, it ends the process.
    }
    for (const signal of SIGNALS) process.on(signal, onSignal);
    return stopWatching;
  }

  complain(message: string): void {
    this.clearProgress();
    process.stderr.write(`bloomery: ${printable(message)}\n`);
  }

  /** Shows what is being done, on a terminal only. A step that will not call again is `urgent`. */
  override progress(message: string, urgent = false): void {
    if (!process.stderr.isTTY || process.env.TERM === "dumb") return;
    if (performance.now() < this.#progressDue && !(urgent && this.#progressShown)) return;
    // A line that wraps could not be cleared, and a character may be two cells wide.
    const line = printable(message).replace(/[^ -~]/gu, "?");
    process.stderr.write(CLEAR_LINE + line.slice(0, (process.stderr.columns || 80) - 1));
    this.#progressShown = true;
    this.#progressDue = performance.now() + PROGRESS_EVERY_MS;
  }

  clearProgress(): void {
    if (this.#progressShown) process.stderr.write(CLEAR_LINE);
    this.#progressShown = false;
  }

  async #write(data: string | Uint8Array): Promise<void> {
    if (this.closed) return;
    try {
      await new Promise<void>((resolve, reject) => {
        process.stdout.write(data, (error) => (error ? reject(error) : resolve()));
      });
    } catch (error) {
      if (!isSystemError(error, "EPIPE"))
        throw withContext("Cannot write to standard output", error);
      this.closed = true;
    }
  }
}
