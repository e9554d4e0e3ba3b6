// The options of `bloomery build` that the page offers, and the command that they spell.
import type { KeyRule } from "bloomery";
import type { ListOptions } from "../../../../ts/node/lists/settings.js";

export const KINDS = ["static", "bloom", "blocked"] as const;

export interface FilterOptions {
  kind: (typeof KINDS)[number];
  rate: number;
  /** Absent if the format is to decide. */
  keys?: KeyRule | undefined;
}

/** How one file is read. Numbers stay as they were typed, for the reader to check. */
export interface ReadingOptions extends Omit<ListOptions, "skip"> {
  skip?: string | undefined;
  dropPublicSuffixes?: boolean | undefined;
}

/** The page holds all of the keys in memory, where the command streams them. */
export const MAX_KEY_BYTES = 64e6;
export const MAX_ENTRIES = 5e6;

export const flagOf = (option: string) =>
  `--${option.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`;

export const filterName = (listName: string) =>
  `${listName.replace(/(\.\w+)?(\.gz)?$/, "") || "filter"}.bloom`;

/** One word for a POSIX shell. */
const shellWord = (text: string) =>
  /^[\w./=-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;

const pathWord = (name: string) => shellWord(name.startsWith("-") ? `./${name}` : name);

export function commandFor(listName: string, options: FilterOptions & ReadingOptions): string {
  const flags = (
    Object.entries(options) as [string, string | number | boolean | undefined][]
  ).flatMap(([option, value]) => {
    if (value === undefined) return [];
    if (typeof value === "boolean") return flagOf(value ? option : `no-${option}`);
    const text = String(value);
    return `${flagOf(option)}${text.startsWith("-") ? "=" : " "}${shellWord(text)}`;
  });
  const files = `${pathWord(listName)} -o ${pathWord(filterName(listName))}`;
  return `npx bloomery build ${files} ${flags.join(" ")}`;
}
