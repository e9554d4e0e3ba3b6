// Options, checked in one way whether they come from a command line or from a script.
import { badOption } from "./errors.js";
import { quoted } from "./wording.js";

export interface Option {
  /** What the help calls the value, such as "FILE". An option without one is a switch. */
  value?: string;
  short?: string;
  repeatable?: boolean;
  /** Its line in the help. An option without one is described by another's. */
  help?: string;
}

/** Options by the names of their flags, such as "as-of". */
export type OptionTable = Readonly<Record<string, Option>>;

/** Checks a flag's text or a script's value. If it gives undefined, `expected` is shown. */
export interface ValueType<T> {
  expected: string;
  parse(given: unknown): T | undefined;
}

/** A flag's name in a script: "as-of" is "asOf". */
export function camelCase(flag: string): string {
  return flag.replace(/-(\w)/g, (_, letter: string) => letter.toUpperCase());
}

function shown(value: unknown): string {
  if (typeof value === "string") return quoted(value);
  if (Array.isArray(value)) return "an array";
  if (typeof value === "function") return "a function";
  return typeof value === "object" && value ? "an object" : String(value);
}

export class Options {
  protected readonly values = new Map<string, unknown>();

  constructor(protected readonly table: OptionTable) {}

  /** Takes a script's options: the flags of `table` in camel case. */
  static fromObject(given: unknown, table: OptionTable): Options {
    if (typeof given !== "object" || given === null || Array.isArray(given)) {
      throw badOption(`The options must be an object; got ${shown(given)}.`);
    }
    const options = new Options(table);
    const flags = new Map(Object.keys(table).map((flag) => [camelCase(flag), flag]));
    for (const [name, value] of Object.entries(given)) {
      const flag = flags.get(name);
      if (flag === undefined) {
        const known = [...flags].filter(([, other]) => table[other].help).map(([other]) => other);
        throw badOption(`There is no option ${quoted(name)}. The options are ${known.join(", ")}.`);
      }
      if (value === undefined) continue;
      if (table[flag].value) options.values.set(flag, value);
      else if (typeof value !== "boolean") throw options.#wrong(flag, "true or false", value);
      else if (value) options.values.set(flag, true);
      else {
        // `header: false` says what --no-header does.
        const opposite = flag.replace(/header$/, "no-header");
        if (opposite !== flag && opposite in table) options.values.set(opposite, true);
      }
    }
    return options;
  }

  has(flag: string): boolean {
    return this.values.has(flag);
  }

  get<T>(flag: string, type: ValueType<T>): T | undefined {
    return this.has(flag) ? this.#parse(flag, type, this.values.get(flag)) : undefined;
  }

  /** The values of an option that may be repeated. A script gives one, or an array. */
  all<T>(flag: string, type: ValueType<T>): T[] {
    const given = this.has(flag) ? [this.values.get(flag)].flat() : [];
    return given.map((value) => this.#parse(flag, type, value));
  }

  require<T>(flag: string, type: ValueType<T>): T {
    const value = this.get(flag, type);
    if (value !== undefined) return value;
    throw badOption(`${this.usageOf(flag)} is missing.`);
  }

  /** The option as its user writes it. */
  protected nameOf(flag: string): string {
    return `The option ${camelCase(flag)}`;
  }

  protected usageOf(flag: string): string {
    return this.nameOf(flag);
  }

  #parse<T>(flag: string, type: ValueType<T>, given: unknown): T {
    const value = type.parse(given);
    if (value === undefined) throw this.#wrong(flag, type.expected, given);
    return value;
  }

  #wrong(flag: string, expected: string, given: unknown): Error {
    return badOption(`${this.nameOf(flag)} must be ${expected}; got ${shown(given)}.`);
  }
}
