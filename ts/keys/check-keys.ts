import { checkList } from "../common/checks.js";
import { FilterError } from "../common/errors.js";
import type { KeyRule } from "./rules.js";

/** Checks a list of keys, and that a batch was made under `rule`. It does not check each key. */
export function checkKeys<List extends Iterable<Uint8Array>>(
  name: string,
  keys: List,
  rule?: KeyRule,
): List {
  const { keyRule } = checkList(name, keys, "a KeyBatch or an iterable of keys") as {
    keyRule?: KeyRule;
  };
  if (rule && keyRule && keyRule !== rule) {
    throw new FilterError(
      "incompatible",
      `${name} must be a batch of the filter's keyRule "${rule}", got "${keyRule}"`,
    );
  }
  return keys;
}
