// The options that say what a foreign file does not record.
import { badOption } from "../../../diagnostics/errors.js";
import { named, say } from "../../../diagnostics/message.js";
import type { ForeignFormat, KeyRule } from "../../../foreign/index.js";
import { KEY_OPTIONS } from "../../../lists/options.js";
import { anyGiven, type Parsed } from "../../../options/schema.js";
import { choice } from "../../../options/values.js";
import { KEY_TYPES, type KeyType } from "./key-types.js";

/** How the producer made a key of each entry. Only the type "string" has a rule but "exact". */
export interface KeySettings {
  keyType: KeyType;
  keyRule: KeyRule;
}

export interface ForeignSettings extends KeySettings {
  format: ForeignFormat;
}

export const FOREIGN_FORMATS: ForeignFormat[] = ["guava", "spark", "go"];

const [FORMAT, KEY_TYPE] = [choice(FOREIGN_FORMATS), choice(KEY_TYPES)];

export const FOREIGN_OPTIONS = {
  from: { ...FORMAT, value: "FORMAT", help: `FILE was written by ${FORMAT.expected}` },
  keyType: {
    ...KEY_TYPE,
    value: "TYPE",
    help: `with --from: ${KEY_TYPE.expected} (default string)`,
  },
  keys: { ...KEY_OPTIONS.keys, help: "with --from: the key rule for strings (default exact)" },
} as const;

export type ForeignOptions = Partial<Parsed<typeof FOREIGN_OPTIONS>>;

/** Undefined without --from. */
export function foreignSettingsOf(options: ForeignOptions): ForeignSettings | undefined {
  const { from: format, keyType = "string", keys: keyRule = "exact" } = options;
  if (!format) {
    const stray = anyGiven(FOREIGN_OPTIONS, options);
    if (!stray) return undefined;
    throw badOption(
      say`${named(stray)} needs ${named("from")}. A bloomery file records its key rule.`,
    );
  }
  if (keyType !== "string" && keyRule !== "exact") {
    throw badOption(say`${{ keys: keyRule }} is for ${{ keyType: "string" }}, not ${keyType}.`);
  }
  return { format, keyType, keyRule };
}
