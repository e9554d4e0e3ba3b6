// What is odd about the keys of `exact`, `text` and `caseless`, which accept any text.
import { grouped, quoted } from "../wording.js";
import { optionsFor, usualShape } from "./advice.js";
import type { Source } from "./source.js";

/** Control characters but the tab; zero-width and no-break ones; and the mark of bad decoding. */
const HIDDEN = /[^\P{Cc}\t]|[\u00a0\u00ad\u2007\u200b\u200e\u200f\u202f\u2060\ufeff\ufffd]/u;
const COMMENT_START = /^(#|\/\/|```)/;
const USUAL_HEADER =
  /^((user|host|domain)[ _-]?name|domain|e-?mail([ _-]?address)?|host|id|ip|key|name|url|value)s?$/i;
/** How many entries are judged for the rule that suits them. */
const SAMPLE_ENTRIES = 1000;

export class TextRemarks {
  readonly #sample = { texts: [] as string[], lines: [] as number[] };
  #firstCapital: string | undefined;
  #hasLowerCase = false;

  constructor(readonly source: Source) {}

  look(text: string, line: number, isLine: boolean): void {
    const { source } = this;
    const { rule, settings } = source;
    const key = rule === "exact" ? text : text.trim();
    if (key !== key.trim())
      source.notice("spaces around a key, which the exact rule keeps", line, key);
    if (HIDDEN.test(key))
      source.notice("an invisible or damaged character, kept in the key", line, key);
    const isFirst = this.#sample.texts.length === 0;
    if (this.#sample.lines.length < SAMPLE_ENTRIES) {
      this.#sample.texts.push(key);
      this.#sample.lines.push(line);
    }
    if (rule === "text") {
      if (!this.#firstCapital && key !== key.toLowerCase())
        this.#firstCapital = `line ${grouped(line)}, ${quoted(key)}`;
      this.#hasLowerCase ||= key !== key.toUpperCase();
    }

    // These two options say that every line is a key, as in a list of passwords.
    if (rule === "exact" && settings.format === "lines") return;
    if (COMMENT_START.test(key) && settings.comment === undefined) {
      const option = `${source.flag("comment")} '${COMMENT_START.exec(key)![0]}'`;
      source.notice(`kept as a key; if such lines are comments, pass ${option}`, line, key);
    }
    if (key.includes(" # "))
      source.notice('what follows "#" is kept as part of the key', line, key);
    if (isFirst && isLine && !settings.format && settings.skip === 0 && USUAL_HEADER.test(key)) {
      source.notice(
        `kept as a key; if it is a header, pass ${source.flag("skip")} ${line}`,
        line,
        key,
      );
    }
  }

  /** Warns if another rule suits the list better. True if it takes another format too. */
  adviseOnRule(areLines: boolean): boolean {
    const { source } = this;
    const { texts, lines } = this.#sample;
    const usual = usualShape(texts, areLines);
    if (usual) {
      const { shape, index } = usual;
      const orHost =
        shape.rule === "domain" && !shape.format
          ? " Or use --keys host, if a name must not cover its subdomains."
          : "";
      source.warn(
        `most entries look like ${shape.looksLike} (line ${grouped(lines[index])}, ` +
          `${quoted(texts[index])}), but --keys ${source.rule} finds them only as they are written ` +
          `there. Pass ${optionsFor(shape, source)}.${orHost}`,
      );
    } else if (this.#firstCapital && this.#hasLowerCase) {
      source.warn(
        `the list mixes upper and lower case (${this.#firstCapital}), and under --keys text a key ` +
          `matches only in the case given. To ignore case, pass --keys caseless.`,
      );
    }
    return usual?.shape.format !== undefined;
  }
}
