import type { KeyRule } from "bloomery";
import type { Message } from "../../../../ts/diagnostics/message.js";
import type { DiagnosticCode } from "../../../../ts/diagnostics/reporter.js";
import type { Measurement } from "../../experiments/measure.js";
import { onDemand } from "../../on-demand.js";
import type { FilterOptions, ReadingOptions } from "./options.js";

export interface ListSettings {
  file: File;
  options: FilterOptions & ReadingOptions;
}

export interface Warning {
  code: DiagnosticCode;
  message: Message;
}

export interface Report {
  bytes: Uint8Array;
  format: string;
  rule: KeyRule;
  entries: number;
  distinct: number;
  ignored: number;
  /** How many entries the file answers "maybe" for. */
  found: number;
  measured: Measurement;
  firstKeys: string[];
  warnings: Warning[];
}

/** Exactly one of these is set. */
export interface ListResult {
  report?: Report;
  /** The command's own message. */
  refusal?: Message;
  tooLarge?: true;
  unreadable?: true;
}

/** The list reader is large, so the worker downloads it only when there is a list to read. */
export async function* buildFromList(settings: ListSettings) {
  const { build } = await onDemand(import("./build.js"));
  return yield* build(settings);
}
