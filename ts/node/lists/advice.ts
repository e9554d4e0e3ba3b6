// Recognizes host names and hashes in entries, and gives the options that read them correctly.
import { type KeyRule, textKey } from "../../index.js";
import { ADDRESS, hostsWords } from "./lines.js";
import { type Format, isStrict, type Source } from "./source.js";

/** What an entry looks like, and how such entries are read. */
export interface Shape {
  looksLike: string;
  rule: KeyRule;
  format?: Format;
  /** Where the key is, in a line that holds more. */
  field?: { separator: string; column: number };
}

const ADBLOCK = /^(\|\|[\w*-]+\.|@@[|/]|\[adblock|[\w.,~*-]*#[@?$]?#[.#[a-z])/i;
const URL_OR_ADDRESS = /^[a-z]+:\/\/|^\S+@\S+$|^[\w-]+\.[\w.:-]+\//i;
/** Between the fields of DNS server settings and checksum files. */
const FIELD_SEPARATORS = { space: " ", "/": "/", "=": "=", ":": ":" };
const MAX_SHAPE_LENGTH = 2048;

export function keyOrNothing(text: string, rule: KeyRule): Uint8Array | undefined {
  // Far too long for a host name, and punycode takes quadratic time.
  if ((rule === "host" || rule === "domain") && text.trim().length > 4096) return undefined;
  try {
    return textKey(text, rule);
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}

/** Narrower than the rules, which also accept "hello" as a name and "12" as a hash. */
export const looksLikeName = (text: string) =>
  /[^.]\.\p{L}[^.]+\.?$/u.test(text) && keyOrNothing(text, "domain") !== undefined;
const looksLikeHash = (text: string) =>
  /^[\da-f-]{32,}$/i.test(text) && keyOrNothing(text, "hex") !== undefined;

function keyShape(text: string): Shape | undefined {
  if (looksLikeHash(text)) return { looksLike: "a hash", rule: "hex" };
  return looksLikeName(text) ? { looksLike: "a host name", rule: "domain" } : undefined;
}

/** Only an entry that is a whole line can be read in another format. */
function shapeOf(entry: string, isLine: boolean): Shape | undefined {
  const text = entry.trim();
  if (text.length > MAX_SHAPE_LENGTH) return undefined;
  const plain = keyShape(isLine ? text.split(/\s#/)[0].trim() : text);
  if (plain || !isLine) return plain;
  const [address = "", ...names] = hostsWords(text);
  if (
    ADDRESS.test(address) &&
    (/^(0|127)\./.test(address) ? names.length > 0 : names.some(looksLikeName)) &&
    names.every((name) => keyOrNothing(name, "host"))
  ) {
    return { looksLike: "a line of a hosts file", rule: "host", format: "hosts" };
  }
  if (ADBLOCK.test(text))
    return { looksLike: "an AdBlock rule", rule: "domain", format: "adblock" };
  if (/^[\da-f]{32,}:\d+$/i.test(text)) {
    return { looksLike: "a hash with a count", rule: "hex", format: "pwned" };
  }
  // Taking the host of each URL would list whole sites.
  if (URL_OR_ADDRESS.test(text)) return undefined;
  for (const [separator, character] of Object.entries(FIELD_SEPARATORS)) {
    const shapes = text.split(character).map((field) => keyShape(field.replace(/^"(.*)"$/, "$1")));
    const [shape, ...others] = shapes.filter(Boolean);
    if (!shape) continue;
    // One column would lose the other keys.
    if (others.some((other) => other?.rule === shape.rule)) return undefined;
    const field = { separator, column: shapes.indexOf(shape) + 1 };
    return { ...shape, looksLike: `${shape.looksLike} among other text`, format: "csv", field };
  }
}

/** The shape that more than half of the entries have, with the index of the first. */
export function usualShape(entries: string[], areLines: boolean) {
  const tally = new Map<string, { shape: Shape; index: number; count: number }>();
  let total = 0;
  for (const [index, entry] of entries.entries()) {
    const shape = shapeOf(entry, areLines);
    if (shape || !/^\s*([#!;]|\/\/|$)/.test(entry)) total++;
    if (!shape) continue;
    const id = JSON.stringify(shape);
    if (!tally.has(id)) tally.set(id, { shape, index, count: 0 });
    tally.get(id)!.count++;
  }
  return [...tally.values()].find(({ count }) => 2 * count > total);
}

/** The options that read entries of this shape. */
export function optionsFor({ rule, format, field }: Shape, source: Source): string {
  const flag = (name: string) => source.flag(name);
  const keepsRule = format && isStrict(source.rule) && (source.rule === "hex") === (rule === "hex");
  const options = [
    format && `${flag("format")} ${format}`,
    field && `${flag("separator")} ${field.separator} ${flag("column")} ${field.column}`,
    field && `${flag("no-header")} ${flag("comment")} '#'`,
    !keepsRule && !source.isLookup && `--keys ${rule}`,
  ];
  return options.filter(Boolean).join(" ");
}

/** What to do about an entry that is not valid. */
export function remedyFor(text: string, format: Format | undefined, source: Source): string {
  const [isLine, entry] = [format !== "csv" && format !== "json", text.trim()];
  const skip = `${source.flag("skip-invalid")} to leave out such entries.`;
  const shape = shapeOf(entry, isLine);
  if (source.rule === "host" && keyOrNothing(entry, "domain")) {
    return "For entries that cover their subdomains, pass --keys domain.";
  }
  if (shape && (shape.format ? shape.format !== format : shape.rule !== source.rule)) {
    const asLines =
      isLine && format !== "lines" && !shape.format ? { format: "lines" as const } : {};
    const options = optionsFor({ ...shape, ...asLines }, source);
    if (source.count === 0) return `It looks like ${shape.looksLike}: pass ${options}.`;
    return `It looks like ${shape.looksLike}. For a list of those, pass ${options}. Otherwise correct it, or pass ${skip}`;
  }
  if (/^(<|\d{3}\b:?\s+\p{L})/u.test(entry))
    return "It looks like an error page: download the list again.";
  if (/^[\d.]+\/\d+$/.test(entry))
    return `A range of addresses is not one key. List each address, or pass ${skip}`;
  if (URL_OR_ADDRESS.test(entry) && source.rule !== "hex") {
    return (
      "A URL or an e-mail address is never cut down to its host, which would list the whole " +
      `site. Write the host alone, or pass ${skip}`
    );
  }
  const marker = /^(#|!|;|\/\/)/.exec(entry)?.[0];
  if (marker && format !== "json")
    return `If it is a comment, pass ${source.flag("comment")} '${marker}'.`;
  if (format === "lines" && /[,;\t|]\s*\S/.test(entry)) {
    return `If the list is a table, pass ${source.flag("format")} csv ${source.flag("column")} NAME or NUMBER.`;
  }
  if (format === "pwned" && /^[\da-f]+$/i.test(entry) && entry.length % 2) {
    return "A line from the range API lacks the first five digits of its hash: put them back.";
  }
  return `Correct it, or pass ${skip}`;
}
