import { useLayoutEffect, useState } from "preact/hooks";
import { chapters } from "../chapters/index.js";
import {
  CurrentLanguage,
  LANGUAGE_TAGS,
  preferredLanguage,
  rememberLanguage,
} from "../language.js";
import { Mark, type Meaning } from "../widgets/meaning.js";
import { Prose } from "../widgets/prose.js";
import { ChapterSection } from "./chapter.js";
import { Contents } from "./contents.js";
import { SiteLinks } from "./manual.js";
import { text } from "./text.js";

const PALETTE = ["no", "member", "false-positive", "broken"] as const satisfies Meaning[];
const CREDITS = {
  "disposable-email-domains": "https://github.com/ivolo/disposable-email-domains",
  uPlot: "https://github.com/leeoniya/uPlot",
  Preact: "https://preactjs.com/",
  "csv-parse": "https://csv.js.org/parse",
  "stream-json": "https://github.com/uhop/stream-json",
  tldts: "https://github.com/remusao/tldts",
  BLAKE2: "https://www.rfc-editor.org/rfc/rfc7693",
  xxHash: "https://github.com/Cyan4973/xxHash",
};

export function Page() {
  const [language, setLanguage] = useState(preferredLanguage);
  const other = language === "en" ? "zh" : "en";
  const t = text[language];

  useLayoutEffect(() => {
    document.documentElement.lang = LANGUAGE_TAGS[language];
    document.title = t.title;
  }, [language, t]);

  function switchLanguage() {
    rememberLanguage(other);
    setLanguage(other);
  }

  return (
    <CurrentLanguage.Provider value={language}>
      <header class="masthead">
        <a class="skip" href={`#${chapters[0].id}`}>
          {t.skip}
        </a>
        <a class="brand" href="#top" lang="en">
          <img src="icon.svg" alt="" width="18" height="18" />
          bloomery
        </a>
        <Contents />
        <button class="language" lang={LANGUAGE_TAGS[other]} onClick={switchLanguage}>
          {text[other].languageName}
        </button>
      </header>
      <main>
        <div class="opening">
          <SiteLinks />
          <h1>{t.title}</h1>
          <p class="lede">
            <Prose text={t.lede} />
          </p>
          <ul class="legend" aria-label={t.paletteLabel}>
            {PALETTE.map((meaning) => (
              <li>
                <Mark meaning={meaning} /> {t.palette[meaning]}
              </li>
            ))}
          </ul>
        </div>
        {chapters.map((chapter, i) => (
          <ChapterSection chapter={chapter} number={chapter.unnumbered ? undefined : i + 1} />
        ))}
      </main>
      <footer>
        <p>
          <Prose text={t.colophon} />
        </p>
        <ul>
          {Object.entries(CREDITS).map(([name, address]) => (
            <li>
              <a href={address} lang="en">
                {name}
              </a>{" "}
              {t.credits[name as keyof typeof CREDITS]}
            </li>
          ))}
        </ul>
        <p>
          <a href="licenses.txt">{t.licences}</a>
        </p>
      </footer>
    </CurrentLanguage.Provider>
  );
}
