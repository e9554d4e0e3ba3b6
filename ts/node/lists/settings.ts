// The options that say how lists are read, and which of them each list gets.
import { normalizeEncoding } from "@exodus/bytes/encoding-browser.js";
import type { KeyRule } from "../../index.js";
import { badOption } from "../errors.js";
import type { Option, Options, OptionTable, ValueType } from "../options.js";
import { choice, TEXT, whole } from "../values.js";
import { formatByName } from "./format.js";
import { type Format, FORMATS, type ListSettings, type TableSettings } from "./source.js";

/** How lists are read: the command's flags, in camel case. */
export interface ListOptions {
  /** Default: by the list's name and content. */
  format?: Format | undefined;
  /** The column of a table, by name or counted from 1; or the field of JSON objects. */
  column?: string | number | undefined;
  /** Whether a table's first row is a header. */
  header?: boolean | undefined;
  noHeader?: boolean | undefined;
  /** What stands between columns: one character, `"tab"` or `"space"`. */
  separator?: string | undefined;
  /** Quotes in a table are ordinary characters. */
  noQuotes?: boolean | undefined;
  /** A table's rows may differ in length. */
  ragged?: boolean | undefined;
  /** For text with no byte-order mark. Default: `utf-8`. */
  encoding?: string | undefined;
  /** Drops the lines that start with this text. */
  comment?: string | undefined;
  /** Drops this many lines from the start of each list. */
  skip?: number | undefined;
  /** Accepts a list with no keys. */
  allowEmpty?: boolean | undefined;
  /** Counts and reports the entries that are not keys, instead of stopping at the first. */
  skipInvalid?: boolean | undefined;
}

const TABLE_OPTIONS: OptionTable = {
  column: {
    value: "NAME|NUMBER",
    help: "the column of a table, or JSON field, that holds the keys",
  },
  header: { help: "a table's first row is a header" },
  "no-header": { help: "a table's first row is data" },
  separator: { value: "CHAR", help: 'what stands between columns; also "tab" or "space"' },
  "no-quotes": { help: "quotes in a table are ordinary characters" },
  ragged: { help: "a table's rows may differ in length" },
};

export const LIST_OPTIONS: OptionTable = {
  format: { value: "NAME", help: `${FORMATS.join(", ")} (default: by name and content)` },
  ...TABLE_OPTIONS,
  encoding: { value: "NAME", help: "for text with no byte-order mark (default utf-8)" },
  comment: { value: "TEXT", help: "drop the lines that start with this (default: drop none)" },
  skip: { value: "N", help: "drop the first N lines of each list" },
  "allow-empty": { help: "accept a list with no keys" },
  "skip-invalid": { help: "count and report the entries that are not keys, and go on" },
};

const RULE = choice<KeyRule>("exact", "text", "caseless", "host", "domain", "hex");
const IMPLIED_RULES: Partial<Record<Format, KeyRule>> = {
  hosts: "host",
  adblock: "domain",
  pwned: "hex",
};

export const KEYS_OPTION: OptionTable = {
  keys: { value: "RULE", help: `${RULE.expected} (default: by --format, or text)` },
};

/** The key rule that --keys gives, or --format implies. */
export function ruleOf(options: Options): KeyRule {
  return (
    options.get("keys", RULE) ?? IMPLIED_RULES[options.get("format", FORMAT) ?? "lines"] ?? "text"
  );
}

/** --exclude, and for each list option a twin that applies to it alone. */
export function excludeOptions(help: string): OptionTable {
  const twins = Object.entries(LIST_OPTIONS).map(([name, { value }]): [string, Option] => [
    `exclude-${name}`,
    { value },
  ]);
  return {
    exclude: { value: "LIST", repeatable: true, help },
    ...Object.fromEntries(twins),
    "exclude-column": {
      value: "NAME|NUMBER",
      help: "--column for those lists; every list option has such a twin",
    },
  };
}

export interface List {
  path: string;
  /** What its options start with after the dashes. */
  prefix: "" | "exclude-";
  settings: ListSettings;
}

const COLUMN: ValueType<string | number> = {
  expected: "a name, or a number from 1",
  parse: (given) =>
    typeof given === "string" && !/^-?\d+$/.test(given)
      ? given.trim() || undefined
      : whole(1).parse(given),
};

const FORMAT = choice(...FORMATS);

const SEPARATOR: ValueType<string> = {
  expected: 'one character that is not a quote or a line end; or "tab" or "space"',
  parse(text) {
    if (typeof text !== "string") return undefined;
    if (text === "tab" || text === "\\t") return "\t";
    return text === "space" ? " " : /^[^"\r\n]$/u.exec(text)?.[0];
  },
};

const ENCODING: ValueType<string> = {
  expected: "an encoding such as utf-8, utf-16le, windows-1252, shift_jis or gbk",
  parse(text) {
    const encoding = typeof text === "string" && normalizeEncoding(text);
    // The standard gives this name to the encodings that it refuses to decode.
    return encoding && encoding !== "replacement" ? encoding : undefined;
  },
};

/** The lists at `paths`, and those after --exclude. */
export function listsOf(options: Options, paths: string[]): { members: List[]; excluded: List[] } {
  const excluded = options.all("exclude", TEXT);
  const stray = Object.keys(LIST_OPTIONS).find((name) => options.has(`exclude-${name}`));
  if (stray && excluded.length === 0) throw badOption(`--exclude-${stray} needs --exclude.`);
  if ([...paths, ...excluded].filter((path) => path === "-").length > 1) {
    throw badOption("Standard input can be used for one list only.");
  }

  const [table, ownTable] = [tableSettings(options, ""), tableSettings(options, "exclude-")];
  // Excluded tables with no table option of their own take those of the other lists.
  const heirs = ownTable ? [] : excluded.filter(hasColumns);
  const format = options.get("format", FORMAT);
  if (table && format && format !== "csv" && format !== "json" && heirs.length === 0) {
    const name = Object.keys(TABLE_OPTIONS).find((option) => options.has(option));
    throw badOption(
      `--${name} is for tables, not --format ${format}. --skip 1 drops a first line.`,
    );
  }

  const listAt = (path: string, prefix: List["prefix"], given: typeof table, peers: string[]) => {
    const settings = commonSettings(options, prefix);
    // Where some list is a table by name, --column is for such lists alone: applied to the
    // passwords.txt beside it, it would cut each password at its first comma.
    const applies = settings.format !== undefined || hasColumns(path) || !peers.some(hasColumns);
    return { path, prefix, settings: { ...settings, table: applies ? given : undefined } };
  };
  return {
    members: paths.map((path) => listAt(path, "", table, [...paths, ...heirs])),
    excluded: excluded.map((path) =>
      listAt(path, "exclude-", heirs.includes(path) ? table : ownTable, excluded),
    ),
  };
}

function hasColumns(path: string): boolean {
  return formatByName(path) !== undefined;
}

function commonSettings(options: Options, prefix: string): ListSettings {
  return {
    format: options.get(`${prefix}format`, FORMAT),
    encoding: options.get(`${prefix}encoding`, ENCODING),
    comment: options.get(`${prefix}comment`, TEXT),
    skip: options.get(`${prefix}skip`, whole(0)) ?? 0,
    allowEmpty: options.has(`${prefix}allow-empty`),
    skipInvalid: options.has(`${prefix}skip-invalid`),
  };
}

function tableSettings(options: Options, prefix: string): TableSettings | undefined {
  const has = (name: string) => options.has(prefix + name);
  if (!Object.keys(TABLE_OPTIONS).some(has)) return undefined;
  const column = options.get(`${prefix}column`, COLUMN);
  if (has("no-header") && (has("header") || typeof column === "string")) {
    const other = has("header") ? "header" : "column NAME";
    throw badOption(`--${prefix}no-header cannot go with --${prefix}${other}.`);
  }
  return {
    column,
    header: has("header") ? true : has("no-header") ? false : undefined,
    separator: options.get(`${prefix}separator`, SEPARATOR),
    noQuotes: has("no-quotes"),
    ragged: has("ragged"),
  };
}
