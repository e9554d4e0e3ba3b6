import { textKey } from "bloomery";

const ADDRESS = /^(?:[^\s@<>"]+|"[^"]+")@([^\s@]+)$/;
/** "Ada <ada@example.com>", as mail programs copy it. */
const NAMED = /^[^<>]*<(.*)>$/;

/** The domain of an email address as it was typed, or undefined if the text is not an address. */
export function domainOf(text: string): string | undefined {
  // NFKC turns a Chinese keyboard's wide letters and "@" into plain ones.
  const address = text.normalize("NFKC").trim().replace(NAMED, "$1");
  const domain = ADDRESS.exec(address)?.[1] ?? "";
  try {
    return /\.[a-z]/.test(new TextDecoder().decode(textKey(domain, "host"))) ? domain : undefined;
  } catch (error) {
    if (error instanceof RangeError) return undefined;
    throw error;
  }
}
