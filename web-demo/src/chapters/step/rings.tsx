import { BloomFilter, utf8 } from "bloomery";
import { useId, useMemo, useState } from "preact/hooks";
import { useText } from "../../language.js";
import { Figure } from "../../page/chapter.js";
import { range } from "../../sample.js";
import { Choice, Slider } from "../../widgets/controls.js";
import { Verdict } from "../../widgets/meaning.js";
import { text } from "./text.js";

const K = 7;
const M = 16;

/** The package's whole cycle for a key whose digest gives start 0 and this step, before it is made odd. */
function realCycle(step: number): number[] {
  const filter = new BloomFilter({ bitCount: M, hashCount: M });
  for (let i = 0; ; i++) {
    const key = utf8(`key-${i}`);
    const digest = filter.digest(key);
    if (digest[0] % M === 0 && digest[8] % M === step) return filter.positions(key);
  }
}

const toyCycle = (m: number, step: number) => [...new Set(range(m).map((i) => (i * step) % m))];
const commonFactor = (a: number, b: number): number => (b === 0 ? a : commonFactor(b, a % b));

function point(position: number, m: number, radius: number): [number, number] {
  const angle = (2 * Math.PI * position) / m;
  return [radius * Math.sin(angle), -radius * Math.cos(angle)];
}

/** An arrow that bends to one side, so that a hop and its reverse stay apart. */
function hop(from: number, to: number, m: number): string {
  const [x1, y1] = point(from, m, 84);
  const [x2, y2] = point(to, m, 84);
  const [x, y] = [(x1 + x2) * 0.36 - (y2 - y1) * 0.12, (y1 + y2) * 0.36 + (x2 - x1) * 0.12];
  return `M${x1} ${y1}Q${x} ${y} ${x2} ${y2}`;
}

function Ring({
  name,
  note,
  m,
  cycle,
}: {
  name: string;
  note: string;
  m: number;
  cycle: number[];
}) {
  const t = useText(text).rings;
  const arrow = useId();
  const walk = range(K).map((i) => cycle[i % cycle.length]);
  const reached = new Set(walk).size;
  return (
    <div class="ring" data-meaning={reached < K ? "broken" : "neutral"}>
      <h3>{name}</h3>
      <p class="aside">{note}</p>
      <svg viewBox="-116 -116 232 232" role="img" aria-label={t.walk(name, walk)}>
        <marker
          id={arrow}
          viewBox="0 0 6 6"
          refX="5"
          refY="3"
          markerWidth="5"
          markerHeight="5"
          orient="auto"
        >
          <polygon points="0,0 6,3 0,6" />
        </marker>
        <circle class="track" r="100" />
        {cycle.map((from, i) => (
          <path
            class={i < K - 1 ? undefined : "rest"}
            d={hop(from, cycle[(i + 1) % cycle.length], m)}
            marker-end={`url(#${arrow})`}
          />
        ))}
        {range(m).map((position) => (
          <g
            class={
              walk.includes(position) ? "set" : cycle.includes(position) ? "in-cycle" : undefined
            }
            transform={`translate(${point(position, m, 100).join()})`}
          >
            <circle r="13" />
            <text dy="0.35em">{position}</text>
          </g>
        ))}
      </svg>
      <p>
        <b>{reached}</b> {t.distinct(K)}
        <span class="aside">{t.cycle(cycle.length, m)}</span>
      </p>
    </div>
  );
}

function Finding({ m, step }: { m: number; step: number }) {
  const t = useText(text).rings;
  const factor = commonFactor(step, m);
  const cycleLength = m / factor;
  if (cycleLength < K) {
    return (
      <Verdict meaning="broken" title={t.short(cycleLength, K)}>
        {t.shortBecause(step, m, factor)}
      </Verdict>
    );
  }
  const badOddStep = range(m).find((other) => other % 2 === 1 && commonFactor(other, m) > 1);
  return (
    <Verdict meaning="neutral" title={t.full(K)}>
      {factor > 1
        ? `${t.shortBecause(step, m, factor)} ${t.narrowlyBecause(cycleLength, K)}`
        : badOddStep
          ? t.luckyBecause(step, m, badOddStep)
          : t.alwaysBecause(m)}
    </Verdict>
  );
}

export function Rings() {
  const t = useText(text).rings;
  const [step, setStep] = useState(5);
  const [m, setM] = useState(10);
  const real = useMemo(() => realCycle(step), [step]);
  const realNote = t.settings(M, real[1]) + (real[1] === step ? "" : t.madeOdd(step));

  return (
    <Figure text={t}>
      <div class="controls">
        <Slider label={t.step} min={1} max={9} value={step} shown={`${step}`} onChange={setStep} />
        <Choice
          label={t.toyBits}
          options={[10, 12, 16]}
          format={String}
          value={m}
          onChange={setM}
        />
      </div>
      <div class="rings">
        <Ring name={t.toy} note={t.settings(m, step)} m={m} cycle={toyCycle(m, step)} />
        <Ring name={t.real} note={realNote} m={M} cycle={real} />
      </div>
      <p class="aside">{t.arrows(K)}</p>
      <Finding m={m} step={step} />
    </Figure>
  );
}
