import { BloomFilter, utf8 } from "bloomery";
import { useMemo, useState } from "preact/hooks";
import { countMatches } from "../../experiments/measure.js";
import { count, hex, quoted } from "../../format.js";
import { useText } from "../../language.js";
import { type Chapter, Figure } from "../../page/chapter.js";
import { numberedKeys, range, WORDS } from "../../sample.js";
import { bitAt } from "../../widgets/bits.js";
import { Button, TextField } from "../../widgets/controls.js";
import { meaningOf, Verdict } from "../../widgets/meaning.js";
import "./style.css";
import { text } from "./text.js";

const M = 64;
const STRANGERS = 1000;
const FIRST_KEYS = ["apple", "banana", "cherry", "fig", "grape", "lemon", "mango", "olive"];

function fill(keys: string[]): BloomFilter {
  const filter = new BloomFilter({ bitCount: M, hashCount: 3 });
  filter.addMany(keys.map((key) => utf8(key)));
  return filter;
}

/** The next stranger that matches. Even with a single key, one in 1,024 does. */
function findFalsePositive(filter: BloomFilter, keys: string[], previous: string): string {
  const strangers = range(100).flatMap((i) => WORDS.map((word) => (i ? `${word}-${i}` : word)));
  const fools = (key: string) => !keys.includes(key) && filter.mightContain(utf8(key));
  const next = fools(previous) ? strangers.indexOf(previous) + 1 : 0;
  return [...strangers.slice(next), ...strangers.slice(0, next)].find(fools) ?? previous;
}

function Digest({ digest, start, step }: { digest: Uint8Array; start: number; step: number }) {
  const t = useText(text);
  const half = (name: string, offset: number, rule: string, value: number) => (
    <div>
      <code>
        <b>{hex(digest.subarray(offset, offset + 1))}</b>
        {hex(digest.subarray(offset + 1, offset + 8))}
      </code>
      <span>
        <span class="aside">{rule} → </span>
        <b>
          {name} {value}
        </b>
      </span>
    </div>
  );
  return (
    <div class="digest">
      <span class="label">{t.digest}</span>
      {half(t.start, 0, `mod ${M}`, start)}
      {half(t.step, 8, `${t.madeOdd}mod ${M}`, step)}
    </div>
  );
}

function Play() {
  const t = useText(text);
  const [keys, setKeys] = useState(FIRST_KEYS);
  const [key, setKey] = useState("walnut");
  const filter = useMemo(() => fill(keys), [keys]);
  const hits = useMemo(() => countMatches(filter, numberedKeys("stranger", STRANGERS)), [filter]);

  const bits = filter.bits();
  const positions = filter.positions(utf8(key));
  const step = (positions[1] - positions[0] + M) % M;
  const firstZero = positions.findIndex((position) => !bitAt(bits, position));
  const isRead = (probe: number) => firstZero < 0 || probe <= firstZero;
  const decides = (probe: number) => (firstZero < 0 ? probe >= 0 : probe === firstZero);
  const meaning = meaningOf(filter.mightContain(utf8(key)), keys.includes(key));
  const ownersOf = (position: number) =>
    keys.filter((owner) => filter.positions(utf8(owner)).includes(position)).map(quoted);
  const { setBits } = filter.stats();

  function add(event: Event) {
    event.preventDefault();
    if (!keys.includes(key)) setKeys([...keys, key]);
  }

  return (
    <Figure text={t}>
      <form class="controls play-controls" onSubmit={add}>
        <TextField label={t.key} value={key} onChange={setKey} autoSelect />
        <button class="primary">{t.add}</button>
        <Button
          unavailable={keys.length === 0}
          onClick={() => setKey(findFalsePositive(filter, keys, key))}
        >
          {t.hunt}
        </Button>
      </form>
      <div class="answer">
        {meaning === "no" ? (
          <Verdict meaning={meaning} title={t.no}>
            {t.noBecause(quoted(key), positions[firstZero])}
          </Verdict>
        ) : (
          <Verdict meaning={meaning} title={meaning === "member" ? t.member : t.falsePositive}>
            {(meaning === "member" ? t.memberBecause : t.falsePositiveBecause)(quoted(key))}
          </Verdict>
        )}
      </div>
      <div class="lookup">
        <Digest digest={filter.digest(utf8(key))} start={positions[0]} step={step} />
        <div class="grid" role="img" aria-label={t.grid(range(M).filter((p) => bitAt(bits, p)))}>
          {range(M).map((position) => {
            const probe = positions.indexOf(position);
            return (
              <span
                class={bitAt(bits, position) ? "bit set" : "bit"}
                data-meaning={decides(probe) ? meaning : undefined}
                data-unread={isRead(probe) ? undefined : ""}
                data-probe={probe < 0 ? undefined : probe + 1}
              >
                <small>{position}</small>
                {bitAt(bits, position)}
              </span>
            );
          })}
        </div>
        <ol class="probes">
          {positions.map((position, probe) => (
            <li data-unread={isRead(probe) ? undefined : ""} data-probe={probe + 1}>
              <span class="unseen">{t.probe(probe + 1)}: </span>
              <code>
                {probe === 0 ? t.start : `(${positions[probe - 1]} + ${step}) mod ${M}`} ={" "}
                {position}
              </code>
              <span>
                <b>{t.bit(position)}</b>{" "}
                {!isRead(probe)
                  ? t.unread
                  : probe === firstZero
                    ? t.zero
                    : t.one(ownersOf(position))}
              </span>
            </li>
          ))}
        </ol>
      </div>
      <div class="added">
        <div role="group" aria-label={t.keys}>
          <span class="label">{t.fill(keys.length, setBits, count(hits), count(STRANGERS))}</span>
          <div class="buttons">
            {keys.map((added) => (
              <button
                class="chip"
                data-meaning={added === key ? "member" : undefined}
                onClick={() => setKey(added)}
              >
                {added === added.trim() && added.length > 0 && added.length < 48
                  ? added
                  : quoted(added)}
              </button>
            ))}
          </div>
        </div>
        <Button unavailable={keys.length === 0} onClick={() => setKeys([])}>
          {t.clear}
        </Button>
      </div>
    </Figure>
  );
}

export const play: Chapter = { id: "play", text, Body: Play };
