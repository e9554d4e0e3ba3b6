import type { Result } from "../../experiments/catalogue.js";
import { useTrials } from "../../experiments/use-trials.js";
import { count, decimal, percent, size } from "../../format.js";
import { useText } from "../../language.js";
import { Figure } from "../../page/chapter.js";
import { Choice } from "../../widgets/controls.js";
import { Verdict } from "../../widgets/meaning.js";
import { Caption, NoConclusion, RunBar } from "../../widgets/run-bar.js";
import { Numbers } from "../../widgets/table.js";
import { type Kind, KINDS } from "./experiment.js";
import { text } from "./text.js";

type Rows = Result<"compareKinds">;

/** The fewest bits per key that any filter needs for this false-positive rate. */
const boundAt = (rate: number) => -Math.log2(rate);
const rowOf = (rows: Rows, kind: Kind) => rows.find((row) => row.kind === kind)!;

function Bars({ rows, target }: { rows?: Rows; target: number }) {
  const t = useText(text).comparison;
  const bound = boundAt(target);
  const longest = Math.max(bound, ...(rows ?? []).map((row) => row.bitsPerKey));
  const bar = (name: string, note: string, bits?: number) => (
    <li>
      <span>
        <b>{name}</b> <span class="aside">{note}</span>
      </span>
      <span class="amount">{bits ? t.perKey(decimal(bits)) : "–"}</span>
      <span class="track">
        <span class="bar" style={{ width: `${(100 * (bits ?? 0)) / longest}%` }} />
      </span>
    </li>
  );
  return (
    <ul class="against-bound" style={{ "--bound": `${(100 * bound) / longest}%` }}>
      {KINDS.map((kind) => {
        const row = rows && rowOf(rows, kind);
        const note = row && t.note(percent(row.measured.rate), row.canAdd);
        return bar(t.kinds[kind], note ?? "", row?.bitsPerKey);
      })}
      {bar(t.bound, t.boundNote, bound)}
    </ul>
  );
}

function Finding({ rows, target }: { rows: Rows; target: number }) {
  const t = useText(text).comparison;
  const [bloom, fixed] = [rowOf(rows, "bloom").bitsPerKey, rowOf(rows, "static").bitsPerKey];
  const above = (bits: number) => `${decimal(100 * (bits / boundAt(target) - 1))}%`;
  return (
    <Verdict meaning="neutral" title={t.saving(`${count(100 * (1 - fixed / bloom))}%`)}>
      {t.savingBecause(above(fixed), above(bloom))}
    </Verdict>
  );
}

export function Comparison() {
  const t = useText(text).comparison;
  const experiment = useTrials("compareKinds", { keyCount: 10_000, target: 0.01, seed: 0 });
  const { settings, change, last, running } = experiment;
  const { target } = last?.settings ?? settings;
  const table = {
    head: t.head,
    rows: (last?.result ?? []).map(({ kind, fileBytes, bitsPerKey, found, measured }) => [
      t.kinds[kind],
      size(fileBytes),
      bitsPerKey.toFixed(2),
      count(found),
      count(measured.probes),
      count(measured.hits),
    ]),
  };

  return (
    <Figure text={t} busy={running} onNear={experiment.start}>
      <div class="controls">
        <Choice
          label={t.keys}
          options={[1000, 10_000, 100_000]}
          format={count}
          value={settings.keyCount}
          onChange={(keyCount) => change({ keyCount })}
        />
        <Choice
          label={t.target}
          options={[0.01, 0.001, 0.0001]}
          format={percent}
          value={settings.target}
          onChange={(target) => change({ target })}
        />
        <RunBar experiment={experiment} />
      </div>
      <div>
        <Caption
          last={last}
          describe={({ settings }) => t.caption(count(settings.keyCount), percent(settings.target))}
        />
        <Bars rows={last?.result} target={target} />
      </div>
      {last ? <Finding rows={last.result} target={target} /> : <NoConclusion running={running} />}
      <Numbers label={t.title} table={table} />
    </Figure>
  );
}
