import { checkChoice, checkList, checkString, wrongType } from "../checks.js";
import { namesToTry } from "./hosts.js";
import {
  isHostRule,
  KEY_RULES,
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

/** The text matches if any of these keys does. */
function keysToTry(text: string, rule: KeyRule): Normalized[] {
  checkString("text", text);
  if (isHostRule(rule)) return namesToTry(text, rule === "domain");
  const key = normalize(text, rule);
  return key === undefined ? [] : [key];
}

const checkTexts = (texts: Iterable<string>) => checkList("texts", texts, "an iterable of strings");

/**
 * The filter, for text: each call applies the filter's own `keyRule`.
 *
 * @example asText(blocked).mightContain("ada@team.Mailinator.com");
 */
export function asText<F extends Queryable>(filter: F): TextFilter<F> {
  if (typeof (filter as Partial<F> | undefined)?.mightContain !== "function") {
    throw wrongType("filter", "a filter", filter);
  }
  const rule = filter.keyRule;
  checkChoice("keyRule", rule, KEY_RULES);

  /** Asks for all the keys in one call, and gives `use` the answers, now or when they come. */
  function ask<T>(keys: Normalized[], use: (answers: Uint8Array) => T): T | Promise<T> {
    const answers = filter.mightContainMany(keys.map(toBytes));
    return "then" in answers ? answers.then(use) : use(answers);
  }

  const text: TextQueries<Queryable> & Partial<TextAdds> = {
    mightContain: (text) => ask(keysToTry(text, rule), (answers) => answers.includes(1)),
    mightContainMany(texts) {
      const lookups = Array.from(checkTexts(texts), (text) => keysToTry(text, rule));
      let at = 0;
      return ask(lookups.flat(), (answers) =>
        Uint8Array.from(lookups, ({ length }) => +answers.subarray(at, (at += length)).includes(1)),
      );
    },
  };
  if ("add" in filter) {
    const key = (text: string) => toBytes(normalizeOrThrow(checkString("text", text), rule));
    text.add = (text) => (filter as F & Addable).add(key(text));
    text.addMany = (texts) => (filter as F & Addable).addMany(Array.from(checkTexts(texts), key));
  }
  return text as TextFilter<F>;
}
