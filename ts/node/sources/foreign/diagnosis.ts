// Finds the key encoding that a foreign file was built with, when verify misses listed keys.
import { type Fix, type Message, fix, say } from "../../../diagnostics/message.js";
import { counted, grouped } from "../../../diagnostics/wording.js";
import { asText, type ReadonlyFilter } from "../../../foreign/index.js";
import { KEY_RULES } from "../../../keys/rules.js";
import type { KeySample } from "../source.js";
import { encodingOf, KEY_TYPES, queryAs } from "./key-types.js";
import type { KeySettings } from "./options.js";

/** Evidence that false positives would give more often than this is not enough. */
const MAX_CHANCE = 1e-4;

/** The simplest first, since the first of equals is advised. */
const CANDIDATES: KeySettings[] = [
  ...KEY_TYPES.map((keyType) => ({ keyType, keyRule: "exact" as const })),
  ...KEY_RULES.slice(1).map((keyRule) => ({ keyType: "string" as const, keyRule })),
];

async function countMatches(filter: ReadonlyFilter, settings: KeySettings, texts: string[]) {
  const { keyType, keyRule } = settings;
  // The same bits under another rule, without loading the file again.
  const answers =
    keyType === "string"
      ? asText({ ...filter, keyRule }).mightContainMany(texts)
      : await queryAs(keyType, filter, texts);
  return answers.reduce((sum, answer) => sum + answer, 0);
}

/** Whether `matches` of `count` keys are too many for false positives, by the Chernoff bound. */
function isBeyondChance(matches: number, count: number, rate: number): boolean {
  if (matches <= count * rate) return false;
  const term = (seen: number, expected: number) => seen && seen * Math.log(seen / expected);
  const surprise = term(matches, count * rate) + term(count - matches, count * (1 - rate));
  return Math.exp(-surprise) < MAX_CHANCE;
}

/** The options for `settings`, and how a page makes the same keys. */
function usageOf({ keyType, keyRule }: KeySettings): [options: Fix, inPage: string] {
  const encoding = encodingOf(keyType);
  if (encoding) return [{ keyType }, `the key is ${encoding.inPage}`];
  return [{ keyType, keys: keyRule }, `use asText, with keyRule "${keyRule}"`];
}

/** What else makes keys go missing, when no candidate finds them. */
function otherCause({ checked, wrong, missing }: KeySample, rate: number): string {
  if (!isBeyondChance(checked - wrong, checked, rate)) {
    return (
      "No other key type or rule finds them. The file may be of another list, or have an encoding " +
      "of its own, such as a custom funnel."
    );
  }
  return missing.every((text) => /[^\0-\x7f]/.test(text))
    ? "Only keys that are not ASCII are missing: check that the producer reads and hashes UTF-8."
    : "The key type suits the other keys. The list may be newer than the file, or the file damaged.";
}

export async function explainMissing(
  sample: KeySample,
  filter: ReadonlyFilter,
  given: KeySettings,
  rate: number,
): Promise<{ advice: Message | string; suggested?: KeySettings }> {
  // A key that is listed twice is no more evidence than one.
  const [found, missing] = [sample.found, sample.missing].map((texts) => [...new Set(texts)]);
  let best: { settings: KeySettings; gained: number; total: number } | undefined;
  for (const settings of CANDIDATES) {
    if (settings.keyType === given.keyType && settings.keyRule === given.keyRule) continue;
    const gained = await countMatches(filter, settings, missing);
    const total = gained + (await countMatches(filter, settings, found));
    const isEvidence = gained === missing.length || isBeyondChance(gained, missing.length, rate);
    if (isEvidence && total > (best?.total ?? found.length)) best = { settings, gained, total };
  }
  if (!best) return { advice: otherCause(sample, rate) };

  const [options, inPage] = usageOf(best.settings);
  const result = `${grouped(best.total)} of ${counted(found.length + missing.length, "key")} tried`;
  if (!isBeyondChance(best.gained, missing.length, rate)) {
    return {
      advice: say`${options} finds ${result}, but that may be chance. Verify with a longer list.`,
    };
  }
  const advice = say`Pass ${fix(options)}, which finds ${result}. In a page, ${inPage}.`;
  return { advice, suggested: best.settings };
}
