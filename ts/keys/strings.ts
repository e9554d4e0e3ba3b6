// Many strings into one batch.
import { checkKeySize, checkString } from "../checks.js";
import { Packed } from "./packed.js";
import { normalizeOrThrow, type KeyRule } from "./rules.js";
import { encodeInto, platformEncoder } from "./utf8.js";

/** One call of the platform's encoder for this much text is several times faster than a loop. */
const GROUP_CHARACTERS = 4096;

function appendOne(packed: Packed, text: string, rule: KeyRule): void {
  const key = normalizeOrThrow(text, rule);
  if (typeof key !== "string") return packed.append(key);
  packed.reserve(1, 3 * key.length);
  const { size } = packed;
  packed.close(checkKeySize("each key", encodeInto(key, packed.bytes, size) - size));
}

/** Appends `texts`, which are trimmed if the rule says so, and are `joined` end to end. */
function appendGroup(packed: Packed, texts: string[], joined: string, rule: KeyRule): void {
  const { length } = joined;
  packed.reserve(texts.length, length);
  // ASCII has a byte a character, so its offsets are known; and it needs no normalizing.
  const cased = rule === "caseless" ? joined.toLowerCase() : joined;
  const done = platformEncoder()?.encodeInto(cased, packed.bytes.subarray(packed.size));
  if (cased.length === length && done?.read === length && done.written === length) {
    for (const text of texts) packed.close(text.length);
  } else {
    for (const text of texts) appendOne(packed, text, rule);
  }
}

export function packStrings(texts: Iterable<string>, rule: KeyRule): Packed {
  const packed = new Packed();
  const takesAnyText = rule === "exact" || rule === "text" || rule === "caseless";
  let group: string[] = [];
  let joined = "";
  for (const given of texts) {
    checkString("each text", given);
    if (!takesAnyText) {
      appendOne(packed, given, rule);
      continue;
    }
    const text = rule === "exact" ? given : given.trim();
    if (joined.length + text.length > GROUP_CHARACTERS) {
      appendGroup(packed, group, joined, rule);
      group = [];
      joined = "";
    }
    group.push(text);
    joined += text;
  }
  appendGroup(packed, group, joined, rule);
  return packed;
}
