import { checkList, checkString, wrongType } from "../common/checks.js";
import { askInPlace } from "./in-place.js";
import { keysToTry } from "./lookup.js";
import { normalizeOrThrow, toBytes } from "./rules.js";
import type { Addable, Guard, Queryable, Shortcuts, TextFilter, TextGuard } from "./text-types.js";

type Later<T> = T | Promise<T>;

export const listOf = (texts: Iterable<string>): string[] => [
  ...checkList("texts", texts, "an iterable of strings"),
];

/** Calls `finish` at once, unless the answers are promises. */
const whenAnswered = <T>(answers: Later<boolean>[], finish: (all: boolean[]) => T): Later<T> =>
  typeof answers[0] === "object"
    ? Promise.all(answers as Promise<boolean>[]).then(finish)
    : finish(answers as boolean[]);

const anyMatched = (answers: (boolean | number)[] | Uint8Array): boolean => answers.some(Boolean);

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
  const { forText, keyRule, mightContain } = Object(filter) as Record<string, unknown>;
  if (forText) return (filter as Guard).forText();
  if (keyRule && mightContain) return textFilter(filter as Queryable);
  throw wrongType("filter", "a filter or a Prefilter", filter);
}

function textFilter(filter: Queryable & Partial<Addable>): object {
  const { keyRule, respell } = filter;
  const methods = filter as Record<"mightContain" | "mightContainMany", Shortcuts>;
  const read = (text: string) => (checkString("text", text), respell ? respell(text) : text);
  const keyOf = (text: string) => toBytes(normalizeOrThrow(read(text), keyRule));

  /** Asks about the keys of all texts in one call. With no keys, that still checks the filter. */
  function askTogether<T>(lists: (Uint8Array[] | undefined)[], finish: (found: Uint8Array) => T) {
    const answers = filter.mightContainMany(lists.flatMap((keys) => keys ?? []));
    let at = 0;
    const fold = (all: Uint8Array) =>
      finish(
        Uint8Array.from(
          lists,
          (keys) => +(!keys || anyMatched(all.slice(at, (at += keys.length)))),
        ),
      );
    return "then" in answers ? answers.then(fold) : fold(answers);
  }

  function mightContain(given: string): Later<boolean> {
    const text = read(given);
    const { input, isBatch } = methods.mightContain;
    const answer = input && askInPlace(text, keyRule, input);
    if (answer !== undefined) return answer;
    const keys = keysToTry(text, filter);
    if (!keys?.length || isBatch) return askTogether([keys], anyMatched);
    const answers = keys.map((key) => filter.mightContain(key));
    return whenAnswered(answers, anyMatched);
  }

  function mightContainMany(texts: Iterable<string>): Later<Uint8Array> {
    const list = listOf(texts);
    if (list.length > 0 && methods.mightContainMany.input) {
      return whenAnswered(list.map(mightContain), (all) => Uint8Array.from(all, Number));
    }
    const lists = list.map((text) => keysToTry(read(text), filter));
    return askTogether(lists, (found) => found);
  }

  return {
    mightContain,
    mightContainMany,
    ...(filter.add && {
      add: (text: string) => filter.add?.(keyOf(text)),
      addMany: (texts: Iterable<string>) => filter.addMany?.(listOf(texts).map(keyOf)),
    }),
  };
}
