import { asText, type StaticFilter } from "bloomery";
import { useRef, useState } from "preact/hooks";
import loadDisposable from "virtual:bloomery/disposable";
import { count, decimal, percent, quoted, size } from "../../format.js";
import { useText } from "../../language.js";
import { Figure } from "../../page/chapter.js";
import { Button, TextField } from "../../widgets/controls.js";
import { Verdict } from "../../widgets/meaning.js";
import { domainOf } from "./address.js";
import { abortDownload } from "./download.js";
import { text } from "./text.js";

const EXAMPLES = ["ada@mailinator.com", "ada@gmail.com", "shop@ada.33mail.com"];

type Domains = { filter: StaticFilter; fileBytes: number };

async function loadDomains(): Promise<Domains> {
  // The page's engine is the full one, so the filter also knows its key count and its rate.
  const filter = (await loadDisposable()) as StaticFilter;
  return { filter, fileBytes: filter.serialize().length };
}

/** The filter, an error, or undefined while it loads; and a function that starts a new download. */
function useDomains() {
  const [loaded, setLoaded] = useState<Domains | Error>();
  const attempt = useRef<Promise<unknown>>(Promise.resolve());

  function load() {
    abortDownload();
    setLoaded(undefined);
    const previous = attempt.current;
    const current = previous.then(loadDomains).catch((error: Error) => error);
    attempt.current = current;
    void current.then((outcome) => attempt.current === current && setLoaded(outcome));
  }
  return [loaded, load] as const;
}

function Sizes({ domains }: { domains?: Domains }) {
  const t = useText(text).form;
  const rows: [string, number | undefined][] = [
    [t.list, DOMAIN_LIST_SIZES.bytes],
    [t.gzipped, DOMAIN_LIST_SIZES.gzippedBytes],
    [t.filter(domains ? percent(domains.filter.targetRate!) : "…"), domains?.fileBytes],
  ];
  return (
    <div class="sizes">
      <h3>{t.sizes(domains ? count(domains.filter.keyCount) : "…")}</h3>
      {rows.map(([label, bytes]) => (
        <p>
          <span>{label}</span> <b>{bytes ? size(bytes) : "…"}</b>
          <span
            class="bar"
            style={{ width: `${(100 * (bytes ?? 0)) / DOMAIN_LIST_SIZES.bytes}%` }}
          />
        </p>
      ))}
      <p class="aside">
        {t.perKey(domains ? decimal((8 * domains.fileBytes) / domains.filter.keyCount) : "…")}
      </p>
    </div>
  );
}

export function SignUp() {
  const t = useText(text).form;
  const [loaded, load] = useDomains();
  const [address, setAddress] = useState(EXAMPLES[0]);
  const [submitted, setSubmitted] = useState<string>();

  const domains = loaded instanceof Error ? undefined : loaded;
  const domain = domainOf(address);
  const answer =
    domains && domain ? (asText(domains.filter).mightContain(domain) ? "maybe" : "no") : undefined;

  function verdict() {
    if (loaded instanceof Error) return [t.failed, t.failedBecause];
    if (!answer) return [domains ? t.incomplete : t.loading];
    return [
      t[answer],
      submitted === address ? t.sent[answer] : t[`${answer}Because`](quoted(domain!)),
    ];
  }
  const [title, reason] = verdict();

  function submit(event: Event) {
    event.preventDefault();
    setSubmitted(address);
  }

  return (
    <Figure text={t} onNear={load}>
      <div class="sign-up">
        <form aria-label={t.title} onSubmit={submit}>
          <h3>{t.title}</h3>
          <div class="controls">
            <TextField label={t.email} inputMode="email" value={address} onChange={setAddress} />
            <button class="primary">{t.submit}</button>
          </div>
          <Verdict meaning={answer ?? "neutral"} title={title}>
            {reason}
          </Verdict>
          <div class="buttons" role="group" aria-label={t.examples}>
            {!domains && <Button onClick={load}>{t.retry}</Button>}
            {EXAMPLES.map((example) => (
              <button type="button" class="chip" onClick={() => setAddress(example)}>
                {example}
              </button>
            ))}
          </div>
        </form>
        <Sizes domains={domains} />
      </div>
    </Figure>
  );
}
