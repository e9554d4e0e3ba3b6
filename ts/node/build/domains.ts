// Under the `domain` rule an entry covers its subdomains, which makes a few names dangerous.
import { asText, textKey } from "../../index.js";
import { badOption } from "../errors.js";
import type { ListReader } from "../lists/read.js";
import type { Options, OptionTable } from "../options.js";
import type { Reporter } from "../reporter.js";
import { grouped, quoted } from "../wording.js";
import { isIcannSuffix, sharedParents } from "./public-suffixes.js";

const MAX_NAMES_SHOWN = 10;
const decoder = new TextDecoder();

export const DROP_OPTION: OptionTable = {
  "drop-public-suffixes": { help: "with --keys domain, leave out entries such as co.uk" },
};

export function dropsSuffixes(options: Options, rule: string): boolean {
  const drops = options.has("drop-public-suffixes");
  if (drops && rule !== "domain")
    throw badOption(`--drop-public-suffixes is for the key rule domain, not ${rule}.`);
  return drops;
}

/** The keys that a lookup of this name tries: its own, and its parents'. */
export function keysTried(name: Uint8Array): Uint8Array[] {
  let tried: Uint8Array[] = [];
  const recorder = {
    keyRule: "domain" as const,
    mightContain: () => false,
    mightContainMany: (keys: Iterable<Uint8Array>) => new Uint8Array((tried = [...keys]).length),
  };
  asText(recorder).mightContain(decoder.decode(name));
  return tried;
}

/** Looks at each listed name, and learns which public suffixes a static filter must exclude. */
export class DomainScreen {
  /** The ICANN suffixes that were listed. */
  readonly suffixes = new Set<string>();
  readonly #unlisted = sharedParents();

  constructor(readonly dropsSuffixes: boolean) {}

  /** Whether the entry goes into the filter. */
  admits(key: Uint8Array, line: number, list: ListReader): boolean {
    const name = decoder.decode(key);
    const hasParent = name.includes(".");
    if ((hasParent || this.dropsSuffixes) && isIcannSuffix(name)) {
      this.suffixes.add(name);
      if (this.dropsSuffixes) {
        list.skip(name, line);
        return false;
      }
    }
    if (!hasParent)
      list.notice(
        "a name of one label, which matches only itself and no name under it",
        line,
        name,
      );
    this.#unlisted.delete(name);
    return true;
  }

  /** A false positive on one of these would flag every site under it. */
  unlistedSuffixes(): Uint8Array[] {
    const names = [...this.#unlisted, ...(this.dropsSuffixes ? this.suffixes : [])];
    return names.map((name) => textKey(name, "domain"));
  }

  warnOfSuffixes(reporter: Reporter): void {
    const { size } = this.suffixes;
    if (this.dropsSuffixes || size === 0) return;
    const shown = [...this.suffixes].slice(0, MAX_NAMES_SHOWN).map(quoted).join(", ");
    const more = size > MAX_NAMES_SHOWN ? ` and ${grouped(size - MAX_NAMES_SHOWN)} more` : "";
    reporter.warn(
      `A listed public suffix covers every site under it: ${shown}${more}. ` +
        `To leave out such entries, pass --drop-public-suffixes.`,
    );
  }
}
