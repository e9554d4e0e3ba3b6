import { describe, wrongType } from "../common/checks.js";

/** The address as `fetch` would resolve it. */
export function absolute(url: string | URL): string {
  if (typeof url !== "string" && !(url instanceof URL)) {
    throw wrongType("url", "a string or a URL", url);
  }
  const base = globalThis.document?.baseURI ?? globalThis.location?.href;
  try {
    const resolved = new URL(url, base);
    resolved.hash = "";
    return resolved.href;
  } catch (cause) {
    const expected = base ? "a valid address" : "an absolute address where there is no page";
    throw new RangeError(`url must be ${expected}, got ${describe(url)}`, { cause });
  }
}
