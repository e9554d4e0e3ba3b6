// Host names: the keys of the `host` and `domain` rules.
import { lowerSharpS, parseHost } from "./url-parser.js";

/** Four times what DNS allows. It bounds the work of a lookup, which tries every parent. */
export const MAX_HOST_LENGTH = 1024;

/** The host name that `text` is, in lower-case ASCII; undefined if it is anything more or less. */
export function hostName(text: string, isDomain: boolean): string | undefined {
  text = text.trim();
  if (isDomain) text = text.replace(/^\*?\./, "");
  if (text.length > 2 * MAX_HOST_LENGTH) return undefined; // a character can be two code units
  // The parser must not see a character at which it would cut the text, such as "/" or "@".
  if (/[^\0-\x7f]/.test(text) && /^[\w.%\x80-\uffff-]*$/.test(text)) {
    text = parseHost(lowerSharpS(text));
  }
  if (text.length > MAX_HOST_LENGTH || !/^[\w-]+(\.[\w-]+)*\.?$/.test(text)) return undefined;
  return (text.endsWith(".") ? text.slice(0, -1) : text).toLowerCase();
}

/**
 * Converts each label by itself, so that one which this engine's parser refuses does not hide the
 * others. Such a label becomes "?". The added label keeps a number from being read as an address.
 */
const convertLabels = (host: string): string =>
  lowerSharpS(host)
    .split(/[.\u3002\uff0e\uff61]/)
    .map((label) =>
      /[^\0-\x7f]|%/.test(label) ? parseHost(label + ".a").slice(0, -2) || "?" : label,
    )
    .join(".")
    .toLowerCase();

/**
 * The keys that cover a host, from its own name to its last parent. The host may have labels that no
 * key has, and be followed by punctuation.
 */
export function namesCovering(host: string, isDomain: boolean): string[] {
  host = hostName(host, isDomain) ?? convertLabels(host.slice(-2 * MAX_HOST_LENGTH));
  const labels = host.split(".");
  while (labels[labels.length - 1] === "") labels.pop();
  let name = labels.pop()?.split(/[^\w-]/, 1)[0];
  if (!name) return [];
  const parents: string[] = [];
  for (const label of labels.reverse()) {
    if (!/^[\w-]+$/.test(label) || name.length + label.length >= MAX_HOST_LENGTH) {
      return isDomain ? parents : [];
    }
    parents.unshift((name = `${label}.${name}`));
  }
  // An IP address has no parents.
  return isDomain && parents.length > 0 && /[^\d.]/.test(name) ? parents : [name];
}
