// Checks of host lookups that run in every engine, with that engine's own URL parser as the judge.
import { seeded } from "./random.js";

export const LISTED = ["evil.example", "bücher.example", "straße.example", "10.0.0.1"];

/** Ways to write a host under a listed domain. Each must be found in every engine. */
export const FORMS = {
  "an odd label": (name) =>
    ["a+b", "a$b", "a.", "xn--a", "*", "a b", "\u0378", "a".repeat(2000), "a.".repeat(600) + "a"]
      .map((label) => `https://${label}.${name}/`)
      .concat(`a+b.${name}`, `ada@xn--a.${name}`, `ftp:xn--a.${name}:21`),
  "any scheme": (name) => [
    ...[`ftp:${name}`, `ws:/${name}`, `com.app.x://${name}/`, `HTTPS:\\\\${name}\\x`],
    ...[`ht\ttps://${name[0]}\n${name.slice(1)}/`, `\x01https://${name}/`, `\x01//${name}`],
    ...[`${encodeAll(name[0])}${name.slice(1)}`, `app://${encodeAll(name)}`],
    ...[`blob:https://${name}/id`, `view-source:https://${name}`],
  ],
  "a pasted address": (name) => [
    ...[`a@${name} (Ada)`, `Ada <a@${name}>,`, `<https://${name}/>`, `<${name}>`, `"${name}"`],
    ...[`a@${name} (Ada L. @ home)`, `a@${name}; b@good.test`, `b@good.test, a@${name}`],
    ...[`[link](https://${name})`, `URL: https://${name}.`, `https://${name},`, `a@ ${name}`],
    ...[`“a@${name}”`, `a@${name}（艾达）`, `a@${name}\tAda`],
  ],
};

const encodeAll = (text) =>
  Array.from(new TextEncoder().encode(text), (byte) => `%${byte.toString(16)}`).join("");

const STARTS = ["", "", "https://", "http://", "HTTP:", "ftp:", "ws:/", "wss:\\\\", "file://"];
STARTS.push("x-app://", "com.app.x://", "//", "mailto:", " ", "\0", "h\tttp://", "https:///");
const USERS = ["", "", "", "", "a@", "a:b@", "a+b@", "a@b@", "ü@", "good.test@", "a\\@", "@"];
const LABELS = [
  "",
  "",
  "www.",
  "a+b.",
  "a$b.",
  "a..",
  "xn--a.",
  "xn--tda.",
  "xn--www-.",
  "_.",
  "1.",
];
LABELS.push(
  "ü。",
  "%41.",
  "א.",
  "😀.",
  "-.",
  "a%2e",
  ".",
  "a,b.",
  "(a).",
  "a'b.",
  "a".repeat(1100) + ".",
);
const HOSTS = [
  ...LISTED,
  "EVIL.Example",
  "%65vil.example",
  "ｅｖｉｌ．example",
  "e\u00advil.example",
];
HOSTS.push("xn--evil-.example", "xn--bcher-kva.example", "bu\u0308cher.example", "STRAẞE.example");
HOSTS.push("0xa.1", "012.0.0.1", "167772161", "good.test", "notevil.example", "evil.example.test");
const ENDS = [
  "",
  "",
  "",
  ".",
  ":80",
  ":",
  "/",
  "/a@good.test",
  "?a",
  "#a",
  "\\a",
  " ",
  "\x1f",
  "。",
];
const NOISE = [..."\t\n\r /\\:@.?#%-+[]<>()\"'\u00ad\u200b\ufeff\u3002aZ0ß"];

/** Texts that look like addresses, with a character added or removed here and there. */
function* texts(count) {
  const random = seeded(20);
  const pick = (list) => list[Math.floor(random() * list.length)];
  while (count-- > 0) {
    const labels = Array(pick([0, 1, 2])).fill(LABELS);
    const text = [...[STARTS, USERS, ...labels, HOSTS, ENDS].map(pick).join("")];
    while (random() < 0.3) {
      const at = Math.floor(random() * text.length);
      text.splice(at, random() < 0.3 ? 1 : 0, ...(random() < 0.8 ? [pick(NOISE)] : []));
    }
    yield text.join("");
  }
}

function hostOf(url) {
  try {
    return new URL(url).hostname.toLowerCase().replace(/\.$/, "");
  } catch {
    return "";
  }
}

/**
 * Asks a filter of `LISTED` under `rule` about random texts. `missed` has those in which the parser
 * finds a listed host, and `differ` those that the fast lookup and the general one answer differently.
 */
export function judgeLookups({ asText }, filter, count) {
  const keys = LISTED.map((name) => hostOf(`http://${name}`));
  const parents = keys.filter((key) => filter.keyRule === "domain" && key.endsWith(".example"));
  const isListed = (host) => keys.includes(host) || parents.some((key) => host.endsWith(`.${key}`));
  const fast = asText(filter);
  const general = asText({
    keyRule: filter.keyRule,
    mightContain: (key) => filter.mightContain(key),
    mightContainMany: (many) => filter.mightContainMany(many),
  });
  const result = { missed: [], differ: [], listed: 0, absent: 0 };
  for (const text of texts(count)) {
    const answer = fast.mightContain(text);
    if (answer !== general.mightContain(text)) result.differ.push(text);
    if (!answer) result.absent++;
    if (!isListed(hostOf(text) || hostOf(`http://${text}`))) continue;
    result.listed++;
    if (!answer) result.missed.push(text);
  }
  return result;
}

/** The forms of each name that the filter does not find. */
export const missedForms = (text, names) =>
  names.flatMap((name) =>
    Object.values(FORMS).flatMap((forms) => forms(name).filter((form) => !text.mightContain(form))),
  );
