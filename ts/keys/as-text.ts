import { checkList, checkString, wrongType } from "../common/checks.js";
import { namesToTry } from "./hosts.js";
import {
  isHostRule,
  normalize,
  normalizeOrThrow,
  toBytes,
  type KeyRule,
  type Normalized,
} from "./rules.js";

/** What `asText` needs of a filter. Its answers may be promises. */
export interface Queryable {
  readonly keyRule: KeyRule;
  mightContain(key: Uint8Array): boolean | Promise<boolean>;
  mightContainMany(keys: Iterable<Uint8Array>): Uint8Array | Promise<Uint8Array>;
  /** @internal A shortcut that encodes a string straight into the engine's memory. */
  queryKey?: (key: Normalized) => boolean;
}

interface Addable {
  add(key: Uint8Array): boolean;
  addMany(keys: Iterable<Uint8Array>): void;
}

export interface TextQueries<F extends Queryable> {
  /**
   * False if the text is certainly absent, or is not a key at all. Under `host` and `domain`, it
   * may also be a URL or an e-mail address.
   */
  mightContain: (text: string) => ReturnType<F["mightContain"]>;
  /** 0 or 1 for each text. */
  mightContainMany: (texts: Iterable<string>) => ReturnType<F["mightContainMany"]>;
}

export interface TextAdds {
  /**
   * True if the key was certainly new.
   *
   * @throws RangeError if the text is not a key under the filter's rule.
   */
  add: (text: string) => boolean;
  /** Adds all of the texts, or none. */
  addMany: (texts: Iterable<string>) => void;
}

/** A filter that takes text. It has `add` and `addMany` if the filter has them. */
export type TextFilter<F extends Queryable> = F extends Addable
  ? TextQueries<F> & TextAdds
  : TextQueries<F>;

const listOf = (texts: Iterable<string>) => [
  ...checkList("texts", texts, "an iterable of strings"),
];

/**
 * The filter, for text: each call applies the filter's own `keyRule`.
 *
 * @example asText(blocked).mightContain("ada@team.Mailinator.com");
 */
export function asText<F extends Queryable>(filter: F): TextFilter<F>;
export function asText(filter: Queryable & Partial<Addable>): object {
  if (!filter?.keyRule) throw wrongType("filter", "a filter", filter);
  const { keyRule, queryKey } = filter;
  const isOneKey = !isHostRule(keyRule);
  const keyOf = (text: string) => toBytes(normalizeOrThrow(checkString("text", text), keyRule));

  /** The text matches if any of these keys does. */
  function keysToTry(text: string): Normalized[] {
    checkString("text", text);
    if (!isOneKey) return namesToTry(text, keyRule === "domain");
    const key = normalize(text, keyRule);
    return key === undefined ? [] : [key];
  }

  /** Asks for all the keys in one call, which may answer later. With none, it checks the filter. */
  function ask<T>(texts: string[], finish: (found: Uint8Array) => T): T | Promise<T> {
    const keys: Normalized[] = [];
    const ends = texts.map((text) => keys.push(...keysToTry(text)));
    const answers =
      queryKey && keys.length > 0 ? keys.map(queryKey) : filter.mightContainMany(keys.map(toBytes));
    function fold(all: Uint8Array | boolean[]): T {
      const found = new Uint8Array(ends.length);
      for (let i = 0, at = 0; i < ends.length; i++) while (at < ends[i]) found[i] |= +all[at++];
      return finish(found);
    }
    return "then" in answers ? answers.then(fold) : fold(answers);
  }

  return {
    mightContain(text: string) {
      if (queryKey) {
        const key = isOneKey ? normalize(checkString("text", text), keyRule) : undefined;
        if (key !== undefined) return queryKey(key);
        const keys = keysToTry(text);
        if (keys.length > 0) return keys.some(queryKey);
      }
      return ask([text], (found) => found[0] === 1);
    },
    mightContainMany: (texts: Iterable<string>) => ask(listOf(texts), (found) => found),
    ...(filter.add && {
      add: (text: string) => filter.add?.(keyOf(text)),
      addMany: (texts: Iterable<string>) => filter.addMany?.(listOf(texts).map(keyOf)),
    }),
  };
}
