// The options of `bloomery build` that the page offers, and the command that they spell.
import type { KeyRule } from "bloomery";
import { asFlags, type Fix, shellWord } from "../../../../ts/diagnostics/message.js";
import type { ListOptions } from "../../../../ts/lists/options.js";

export const KINDS = ["static", "bloom", "blocked"] as const;

export interface FilterOptions {
  kind: (typeof KINDS)[number];
  rate: number;
  /** Absent if the format is to decide. */
  keys?: KeyRule | undefined;
}

/** How one file is read. Numbers stay as they were typed, for the reader to check. */
export interface ReadingOptions extends Omit<ListOptions, "skip" | "comment"> {
  /** One mark, or several with spaces between them. */
  comment?: string | undefined;
  skip?: string | undefined;
  dropPublicSuffixes?: boolean | undefined;
}

/** The page holds all of the keys in memory, where the command streams them. */
export const MAX_KEY_BYTES = 64e6;
export const MAX_ENTRIES = 5e6;

/** The page's options, as a script would give them. */
export const asScript = (options: FilterOptions & ReadingOptions) => ({
  ...options,
  comment: options.comment?.match(/\S+/g) ?? undefined,
});

/** The values that the controls take for a fix. */
export function asControls(fix: Fix): Partial<FilterOptions> & ReadingOptions {
  const values = Object.entries(fix).map(([name, value]) => {
    return [name, typeof value === "boolean" ? value : [value].flat().join(" ")];
  });
  return Object.fromEntries(values) as ReadingOptions;
}

export const filterName = (listName: string) =>
  `${listName.replace(/(\.\w+)?(\.gz)?$/, "") || "filter"}.bloom`;

const pathWord = (name: string) => shellWord(name.startsWith("-") ? `./${name}` : name);

export function commandFor(listName: string, options: FilterOptions & ReadingOptions): string {
  const given = Object.entries(asScript(options)).filter(([, value]) => value !== undefined);
  const files = `${pathWord(listName)} -o ${pathWord(filterName(listName))}`;
  return `npx bloomery build ${files} ${asFlags(Object.fromEntries(given) as Fix)}`;
}
