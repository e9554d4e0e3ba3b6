// The main entry's asText: the general one, with shortcuts for the full engine's own filters.
import { checkString } from "../common/checks.js";
import { addKey, engineInputOf } from "../engine/full/text.js";
import { asText as asAnyText, listOf } from "../keys/as-text.js";
import { KeyBatch, type Keys } from "../keys/batch.js";
import { SHORT_TEXT } from "../keys/lookup.js";
import { normalizeOrThrow, takesAnyText } from "../keys/rules.js";
import type { Guard, Queryable, TextFilter, TextGuard } from "../keys/text-types.js";
import { BaseFilter } from "./base.js";
import { MutableFilter } from "./mutable.js";

/**
 * The filter, for text. Each call applies the filter's own {@link KeyRule}, so a lookup makes its
 * key exactly as the builder did. If you wrap or subclass a filter, it calls your methods.
 *
 * @example asText(domains).mightContain("ada@team.Mailinator.com");
 */
export function asText<F extends Queryable>(filter: F): TextFilter<F>;
/**
 * The `Prefilter`, for text.
 *
 * @example await asText(guard).has("https://www.example.com/");
 */
export function asText(guard: Guard): TextGuard;
export function asText(filter: Queryable | Guard): object {
  if (!(filter instanceof BaseFilter && filter.keyRule)) return asAnyText(filter as Queryable);
  const { keyRule } = filter;
  // There is no shortcut past a subclass's own methods.
  const isOwn = (name: string) =>
    Reflect.get(filter, name) === Reflect.get(MutableFilter.prototype, name);
  // Such an object may be a proxy, which has no handle.
  if (!isOwn("mightContain") && !isOwn("mightContainMany")) return asAnyText(filter);
  const handle = BaseFilter.handleOf(filter);
  const input = engineInputOf(handle);
  const marked = <F extends object>(name: string, method: F) =>
    Object.assign(method, isOwn(name) && { input });
  const queries = asAnyText({
    keyRule,
    mightContain: marked("mightContain", (key: Uint8Array) => filter.mightContain(key)),
    mightContainMany: marked("mightContainMany", (keys: Keys) => filter.mightContainMany(keys)),
    isAllowed: (key: Uint8Array) => filter.isAllowed(key),
  });
  const batchOf = (texts: Iterable<string>) => KeyBatch.fromStrings(texts, keyRule);
  if (isOwn("mightContain") && takesAnyText(keyRule)) {
    const oneByOne = queries.mightContainMany;
    queries.mightContainMany = (texts) => {
      if (keyRule === "exact") return filter.mightContainMany(batchOf(texts));
      // A batch normalizes every text, however long that takes.
      const list = listOf(texts);
      const isShort = list.every((text) => checkString("each text", text).length <= SHORT_TEXT);
      return isShort ? filter.mightContainMany(batchOf(list)) : oneByOne(list);
    };
  }
  if (!(filter instanceof MutableFilter)) return queries;
  if (!isOwn("add")) return { ...asAnyText(filter), ...queries };
  return {
    ...queries,
    add: (text: string) => addKey(handle, normalizeOrThrow(checkString("text", text), keyRule)),
    addMany: (texts: Iterable<string>) => filter.addMany(batchOf(texts)),
  };
}
