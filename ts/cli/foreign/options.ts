// The options that say what a foreign file does not record.
import type { ForeignFormat, KeyRule } from "../../foreign/index.js";
import { badOption } from "../../node/errors.js";
import { KEYS_OPTION, ruleOf } from "../../node/lists/settings.js";
import type { Options, OptionTable } from "../../node/options.js";
import { choice } from "../../node/values.js";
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

const FORMAT = choice(...FOREIGN_FORMATS);
const KEY_TYPE = choice(...KEY_TYPES);

export const FROM_OPTION: OptionTable = {
  from: { value: "FORMAT", help: `FILE was written by ${FORMAT.expected}` },
};

export const FOREIGN_OPTIONS: OptionTable = {
  ...FROM_OPTION,
  "key-type": { value: "TYPE", help: `with --from: ${KEY_TYPE.expected} (default string)` },
  keys: { ...KEYS_OPTION.keys, help: "with --from: the key rule for strings (default exact)" },
};

/** Undefined without --from. */
export function foreignSettingsOf(options: Options): ForeignSettings | undefined {
  const format = options.get("from", FORMAT);
  if (!format) {
    const stray = Object.keys(FOREIGN_OPTIONS).find((name) => options.has(name));
    if (stray) throw badOption(`--${stray} needs --from. A bloomery file records its key rule.`);
    return undefined;
  }
  const keyType = options.get("key-type", KEY_TYPE) ?? "string";
  const keyRule = options.has("keys") ? ruleOf(options) : "exact";
  if (keyType !== "string" && keyRule !== "exact") {
    throw badOption(`--keys ${keyRule} is for --key-type string, not ${keyType}.`);
  }
  return { format, keyType, keyRule };
}
