// Numbers as the page writes them. Both languages group and punctuate digits alike.

const significant = (value: number, digits: number) =>
  value.toLocaleString("en", { maximumSignificantDigits: digits });

export const count = (value: number) => value.toLocaleString("en", { maximumFractionDigits: 0 });

export const decimal = (value: number) => value.toFixed(1);

export const percent = (share: number) => `${significant(share * 100, 3)}%`;

export function powerOfTen(exponent: number): string {
  const raised = String(exponent).replace(/\d/g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)]);
  return `10${raised.replace("-", "⁻")}`;
}

export function scientific(value: number): string {
  if (value === 0) return "0";
  const [digits, exponent] = value.toExponential(1).split("e");
  return `${digits}×${powerOfTen(Number(exponent))}`;
}

/** A percentage, until its zeros would be too many to count. */
export const rate = (value: number) =>
  value > 0 && value < 1e-6 ? scientific(value) : percent(value);

export function size(bytes: number): string {
  const units = ["B", "kB", "MB", "GB", "TB"];
  const rounded = Number(bytes.toPrecision(3));
  const unit = Math.min(units.length - 1, Math.floor(Math.log10(Math.max(rounded, 1)) / 3));
  return `${significant(rounded / 1000 ** unit, 3)} ${units[unit]}`;
}

export const hex = (bytes: Iterable<number>) =>
  Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

/** An English list: "a, b and c". */
export const and = (items: string[]) => new Intl.ListFormat("en-GB").format(items);

/** The reader's text, cut to a length that suits the middle of a sentence. */
export function quoted(text: string): string {
  const letters = [...text.slice(0, 200)];
  return `“${letters.length > 48 ? `${letters.slice(0, 47).join("")}…` : text}”`;
}
