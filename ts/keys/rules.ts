// The key rules: how text becomes a key. They are part of the file format.
import { checkChoice, checkString, describe } from "../common/checks.js";
import { hostName } from "./hosts.js";
import { urlKeys } from "./urls.js";
import { utf8 } from "./utf8.js";

/**
 * How text becomes a key.
 *
 * - `exact`: as it is.
 * - `text`: trimmed, with accents composed (NFC).
 * - `caseless`: as `text`, ignoring case.
 * - `host`: a host name, in lower case and punycode.
 * - `domain`: as `host`, and each entry also covers its subdomains.
 * - `hex`: the bytes of a hash or UUID that is written in hexadecimal.
 * - `url`: a web address, without its scheme, user and fragment.
 */
export type KeyRule = "exact" | "text" | "caseless" | "host" | "domain" | "hex" | "url";

/** In the order of their numbers in a file. */
export const KEY_RULES: readonly KeyRule[] = [
  "exact",
  "text",
  "caseless",
  "host",
  "domain",
  "hex",
  "url",
];

/** A key. A string stands for its UTF-8 bytes, so that it can be encoded where they are needed. */
export type Normalized = string | Uint8Array<ArrayBuffer>;

export const isHostRule = (rule: KeyRule): boolean => rule === "host" || rule === "domain";

/** Whether every text is a key, and is the only key that a lookup of it tries. */
export const takesAnyText = (rule: KeyRule): boolean =>
  rule === "exact" || rule === "text" || rule === "caseless";

function decodeHex(text: string): Uint8Array<ArrayBuffer> | undefined {
  const groups = text.replace(/^0x/i, "").replaceAll("-", "").split(":");
  const digits = groups.join("");
  if (groups.some(({ length }) => !length || length % 2) || /[^\da-f]/i.test(digits))
    return undefined;
  const valueAt = (i: number) => (digits.charCodeAt(i) & 15) + 9 * (digits.charCodeAt(i) >> 6);
  const bytes = new Uint8Array(digits.length / 2);
  for (let i = 0; i < bytes.length; i++) bytes[i] = 16 * valueAt(2 * i) + valueAt(2 * i + 1);
  return bytes;
}

/** The key for `text`, or undefined if it is not a key under `rule`. */
export function normalize(text: string, rule: KeyRule): Normalized | undefined {
  if (rule === "exact") return text;
  if (isHostRule(rule)) return hostName(text, rule === "domain");
  if (rule === "url") return urlKeys(text)[0];
  text = text.trim();
  if (rule === "hex") return decodeHex(text);
  if (!/[^\0-\x7f]/.test(text)) return rule === "text" ? text : text.toLowerCase();
  text = text.normalize();
  return rule === "text" ? text : text.toLowerCase().replaceAll("\u03c2", "\u03c3").normalize();
}

/** As {@link normalize}, but text that is not a key is a `RangeError`. */
export function normalizeOrThrow(text: string, rule: KeyRule): Normalized {
  const key = normalize(text, rule);
  if (key !== undefined) return key;
  const expected =
    rule === "hex"
      ? "pairs of hex digits"
      : rule === "url"
        ? "an http or https URL"
        : "a host name";
  throw new RangeError(`a "${rule}" key must be ${expected}, got ${describe(text)}`);
}

export const toBytes = (key: Normalized): Uint8Array<ArrayBuffer> =>
  typeof key === "string" ? utf8(key) : key;

/**
 * The key for `text` under `rule`. To look text up, prefer `asText`: it applies the filter's own
 * rule, and under `domain` it also tries the parent domains.
 *
 * @throws RangeError if `text` is not a key under `host`, `domain`, `hex` or `url`.
 */
export function textKey(text: string, rule: KeyRule): Uint8Array<ArrayBuffer> {
  checkChoice("rule", rule, KEY_RULES);
  return toBytes(normalizeOrThrow(checkString("text", text), rule));
}
