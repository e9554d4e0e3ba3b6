// Checks for the fields of a manifest, which comes from a host and may be anything.
import { FilterError } from "../common/errors.js";
import type { Stamp } from "../common/stamp.js";

/** The fields of a manifest that has this format and version. */
export function parseFields(text: string, format: string, knownVersion: number) {
  const root = object("content", parseJson(text));
  if (root.format !== format) refuse("format", `"${format}"`, root.format);
  const version = whole("version", root.version, 1);
  if (version === knownVersion) return root;
  throw new FilterError(
    "unsupported-version",
    `the manifest has version ${version}; this release reads version ${knownVersion}`,
  );
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    const start = text.trimStart();
    const found = start === "" ? "empty" : start.startsWith("<") ? "an HTML page" : "not JSON";
    throw new FilterError("bad-manifest", `the manifest is ${found}`, { cause });
  }
}

export function parseStamp(name: string, value: unknown): Stamp {
  const fields = object(name, value);
  const stamp: Stamp = {};
  for (const field of ["generation", "asOf"] as const) {
    if (fields[field] !== undefined) stamp[field] = whole(`${name}.${field}`, fields[field], 0);
  }
  return stamp;
}

export function array(name: string, value: unknown): unknown[] {
  if (!Array.isArray(value)) refuse(name, "an array", value);
  return value;
}

export function object(name: string, value: unknown): Record<string, unknown> {
  if (typeof value !== "object" || !value || Array.isArray(value)) refuse(name, "an object", value);
  return value as Record<string, unknown>;
}

export function whole(name: string, value: unknown, min: number): number {
  if (typeof value === "number" && Number.isSafeInteger(value) && value >= min) return value;
  refuse(name, `a whole number of ${min} or more`, value);
}

export function refuse(name: string, expected: string, value: unknown): never {
  const found = value === undefined ? "nothing" : JSON.stringify(value).slice(0, 80);
  throw new FilterError("bad-manifest", `the manifest's ${name} must be ${expected}, got ${found}`);
}
