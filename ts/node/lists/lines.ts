// The formats that are read one line at a time.
import { isStrict, LIMITS, pastLimit, type Reading, type Source } from "./source.js";
import { wholeLines } from "./text.js";

type LineReader = (text: string, line: number, source: Source) => void;

/** IPv4, IPv6, or the 0 that some blocklists use for 0.0.0.0. */
export const ADDRESS = /^(0|\d{1,3}(\.\d{1,3}){3}|([\da-f]{0,4}:){2}[\da-f:.]*(%\w+)?)$/i;
/** The names that every machine gives itself. */
const LOCAL_NAME = /^(local|localhost[46]?(\.localdomain[46]?)?|broadcasthost|ip6-\w+)\.?$/i;
const ADBLOCK_RULE = /^\|\|([^\s/:?=&*^|$]+)\^\|?(\$.*)?$/;
const ADBLOCK_COMMENT = /^(!|\[adblock|#(\s|$)|$)/i;

/** No name or hash has a "#", so it starts a comment. A URL or address to look up may have one. */
function withoutComment(text: string, isLookup: boolean): string {
  const at = text.indexOf("#");
  if (at < 0) return text;
  if (at === 0 || /\s/.test(text[at - 1]))
    return isLookup && /^\S+@\S+$/.test(text.trim()) ? text : text.slice(0, at);
  // "site.example##.banner" is an AdBlock rule, which does not block the site.
  return isLookup || /[#@]/.test(text.slice(at + 1)) ? text : text.slice(0, at);
}

/** The words of a hosts file's line: an address, then names. */
export function hostsWords(text: string): string[] {
  const content = text.split("#", 1)[0].trim();
  return content ? content.split(/\s+/, LIMITS.columns + 1) : [];
}

const LINE_READERS = {
  lines(text, line, source) {
    source.add(isStrict(source.rule) ? withoutComment(text, source.isLookup) : text, line);
  },

  hosts(text, line, source) {
    const words = hostsWords(text);
    if (words.length === 0) return source.add("", line);
    if (words.length > LIMITS.columns) throw pastLimit(line, "this line", LIMITS.columns, "names");
    if (words.length > 1 && ADDRESS.test(words[0])) words.shift();
    else if (words.length > 1 || !words[0].includes(".")) {
      return source.reject(text, line, "an IP address followed by host names");
    }
    for (const name of words) {
      if (LOCAL_NAME.test(name) || ADDRESS.test(name)) source.skip(name, line);
      else source.add(name, line);
    }
  },

  adblock(text, line, source) {
    const rule = text.trim();
    const [, name, options = ""] = ADBLOCK_RULE.exec(rule) ?? [];
    if (name && !/[$,]\s*badfilter\s*(,|$)/.test(options)) source.add(name, line);
    else if (ADBLOCK_COMMENT.test(rule)) source.add("", line);
    else
      source.skip(rule, line, "skipped, since only rules of the form ||name^ block a whole domain");
  },

  pwned(text, line, source) {
    // Without its count, a hash must have a usual length: the download may have stopped inside it.
    const entry = withoutComment(text, false).trim();
    if (/^[\da-f]+:\s*\d+$/i.test(entry)) source.add(entry.slice(0, entry.indexOf(":")), line);
    else if (/^([\da-f]{32}|[\da-f]{40}|)$/i.test(entry)) source.add(entry, line);
    else source.reject(text, line, "a hash, a colon and a count");
  },
} satisfies Record<string, LineReader>;

export async function* readLines(
  format: keyof typeof LINE_READERS,
  text: AsyncIterable<string>,
  source: Source,
): Reading {
  let number = 0;
  for await (const lines of wholeLines(text)) {
    for (const line of lines) LINE_READERS[format](line, ++number, source);
    yield;
  }
}
