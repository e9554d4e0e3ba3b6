// The kinds of value that options take.
import { textKey } from "../keys/rules.js";
import type { ValueType } from "./schema.js";

const DECIMAL = /^(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
/** A date, or a date and time with its zone: a local time would differ from machine to machine. */
const ISO_TIME = /^(\d{4}-\d\d-\d\d)([T ]\d\d:\d\d(:\d\d(\.\d+)?)?(Z|[+-]\d\d:?\d\d))?$/;

/** A number or its text, as text; anything else is empty. */
const numeral = (given: unknown) =>
  typeof given === "string" || typeof given === "number" ? String(given) : "";

/** Unlike `instanceof`, this also knows the values of another realm, such as a Jest test. */
export const isA = <T>(type: string, given: unknown): given is T =>
  Object.prototype.toString.call(given) === `[object ${type}]`;

export const SWITCH: ValueType<boolean> = {
  expected: "true or false",
  parse: (given) => (typeof given === "boolean" ? given : undefined),
};

export const PATH: ValueType<string> = {
  value: "FILE",
  expected: "a path of at least one character, with no NUL",
  parse: (text) => (typeof text === "string" && !text.includes("\0") && text) || undefined,
};

export const TEXT: ValueType<string> = {
  value: "TEXT",
  expected: "text of at least one character",
  parse: (text) => (typeof text === "string" && text) || undefined,
};

export const RATE: ValueType<number | string, number> = {
  value: "P",
  expected: "above 0 and below 1, such as 0.001, 0.1% or 1e-6",
  parse(given) {
    const text = numeral(given);
    const digits = text.replace(/%$/, "");
    if (!DECIMAL.test(digits)) return undefined;
    // Dividing by 100 can be off in the last place, and the rate is written into the file.
    const rate = digits === text ? Number(text) : Number((Number(digits) / 100).toPrecision(15));
    return rate > 0 && rate < 1 ? rate : undefined;
  },
};

export const SALT: ValueType<Uint8Array | string, Uint8Array> = {
  value: "HEX",
  expected: "32 hex digits",
  parse(given) {
    if (typeof given === "string")
      return /^[0-9a-f]{32}$/i.test(given) ? textKey(given, "hex") : undefined;
    return isA<Uint8Array>("Uint8Array", given) && given.length === 16
      ? new Uint8Array(given)
      : undefined;
  },
};

export const TIME: ValueType<Date | number | string, number> = {
  value: "TIME",
  expected: `"now", a date (2030-01-31), a time with its zone (2030-01-31T02:00Z) or epoch milliseconds`,
  parse(given) {
    const text = numeral(isA<Date>("Date", given) ? given.getTime() : given);
    if (text === "now") return Date.now();
    const day = ISO_TIME.exec(text)?.[1];
    if (day === undefined) return whole(0).parse(text);
    // Date reads 30 February as a day in March.
    const isRealDay = new Date(day).toJSON()?.startsWith(day);
    return isRealDay && Date.parse(text) >= 0 ? Date.parse(text) : undefined;
  },
};

/** A whole number, which may be written 1000000, 1,000,000, 1_000_000 or 1e6. */
export function whole(min: number): ValueType<number> {
  return {
    value: "N",
    expected: `a whole number of ${min} or more`,
    parse(given) {
      const text = numeral(given);
      const digits = /^\d{1,3}([,_]\d{3})+$/.test(text) ? text.replace(/[,_]/g, "") : text;
      // "1.000" is a thousand to half the world.
      const value = /^\d+((\.\d+)?e\+?\d+)?$/i.test(digits) ? Number(digits) : NaN;
      return Number.isSafeInteger(value) && value >= min ? value : undefined;
    },
  };
}

export function choice<const T extends string>(choices: readonly T[]): ValueType<T> {
  return {
    value: choices.join("|"),
    expected: `${choices.slice(0, -1).join(", ")} or ${choices.at(-1)}`,
    parse: (text) => choices.find((candidate) => candidate === text),
  };
}
