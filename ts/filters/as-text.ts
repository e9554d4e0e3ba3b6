// The main entry's asText: the general one, with shortcuts for the full engine's own filters.
import { checkString } from "../common/checks.js";
import { addKey, queryKey } from "../engine/full/text.js";
import { asText as asAnyText, type Queryable, type TextFilter } from "../keys/as-text.js";
import { KeyBatch } from "../keys/batch.js";
import { normalizeOrThrow, takesAnyText, type Normalized } from "../keys/rules.js";
import { BaseFilter } from "./base.js";
import { MutableFilter } from "./mutable.js";

/**
 * The filter, for text: each call applies the filter's own `keyRule`.
 *
 * @example asText(blocked).mightContain("ada@team.Mailinator.com");
 */
export function asText<F extends Queryable>(filter: F): TextFilter<F>;
export function asText(filter: Queryable): object {
  const general = asAnyText(filter);
  // There is no shortcut past a subclass's own methods.
  if (!(filter instanceof BaseFilter)) return general;
  if (filter.mightContain !== BaseFilter.prototype.mightContain) return general;
  const { keyRule } = filter;
  const handle = BaseFilter.handleOf(filter);
  const batchOf = (texts: Iterable<string>) => KeyBatch.fromStrings(texts, keyRule);
  const queries = asAnyText({
    keyRule,
    mightContain: (key: Uint8Array) => filter.mightContain(key),
    mightContainMany: (keys: Iterable<Uint8Array>) => filter.mightContainMany(keys),
    queryKey: (key: Normalized) => queryKey(handle, key),
  });
  if (takesAnyText(keyRule)) {
    queries.mightContainMany = (texts) => filter.mightContainMany(batchOf(texts));
  }
  if (!(filter instanceof MutableFilter)) return queries;
  if (filter.add !== MutableFilter.prototype.add) return general;
  return {
    ...queries,
    add: (text: string) => addKey(handle, normalizeOrThrow(checkString("text", text), keyRule)),
    addMany: (texts: Iterable<string>) => filter.addMany(batchOf(texts)),
  };
}
