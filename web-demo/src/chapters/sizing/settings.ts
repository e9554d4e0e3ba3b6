// The calculator's settings, as the reader types them.
import type { OptionName } from "./options.js";

export interface Settings {
  capacity: string;
  rate: string;
  kind: OptionName;
}

const DECIMAL = /^(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const numberIn = (text: string) => (DECIMAL.test(text) ? Number(text) : NaN);

/** NFKC turns a Chinese keyboard's wide digits into plain ones. */
const normalize = (typed: string) => typed.normalize("NFKC").trim();
const THOUSANDS = /^[1-9]\d{0,2}([,_ ]\d{3})+$/;

/**
 * For a number such as "100.000" or "2,5000", whose separator is a decimal point in some countries
 * and groups digits in others: its value if the digits are grouped.
 */
export function ambiguousCapacity(typed: string): number | undefined {
  const text = normalize(typed);
  if (THOUSANDS.test(text) || !/^[1-9][\d.,_ ]*[.,_ ]\d{3,}$/.test(text)) return undefined;
  const value = Number(text.replace(/\D/g, ""));
  return Number.isSafeInteger(value) ? value : undefined;
}

/** Reads "1000000", "1,000,000" or "1e6". */
export function parseCapacity(typed: string): number | undefined {
  if (ambiguousCapacity(typed)) return undefined;
  const text = normalize(typed);
  const value = numberIn(THOUSANDS.test(text) ? text.replace(/\D/g, "") : text);
  return Number.isSafeInteger(value) && value >= 1 ? value : undefined;
}

/** Reads "0.1%", "0.001" or "1e-3". */
export function parseRate(typed: string): number | undefined {
  const text = normalize(typed);
  const value = text.endsWith("%")
    ? Number((numberIn(text.slice(0, -1).trim()) / 100).toPrecision(15))
    : numberIn(text);
  return value > 0 && value < 1 && Number.isFinite(1 / value) ? value : undefined;
}
