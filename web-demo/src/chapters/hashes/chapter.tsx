import { useMemo } from "preact/hooks";
import type { Result } from "../../experiments/catalogue.js";
import { useTrials } from "../../experiments/use-trials.js";
import { count, percent } from "../../format.js";
import { useText } from "../../language.js";
import { type Chapter, Figure } from "../../page/chapter.js";
import { Chart, Legend } from "../../widgets/chart.js";
import { Choice } from "../../widgets/controls.js";
import { Verdict } from "../../widgets/meaning.js";
import { logAxis, type Plot } from "../../widgets/plot.js";
import { Caption, NoConclusion, RunBar } from "../../widgets/run-bar.js";
import { Numbers } from "../../widgets/table.js";
import { text } from "./text.js";

type Rows = Result<"sweepHashCount">;

const bestOf = (rows: Rows) =>
  rows.reduce((best, row) => (row.formula < best.formula ? row : best));

function plotOf(rows: Rows, t: typeof text.en): Plot {
  const best = bestOf(rows);
  const lows = rows.map(({ measured }) => measured.low).filter((low) => low > 0);
  const highest = Math.max(...rows.map(({ measured }) => measured.high));
  return {
    x: { label: t.x, range: [0.5, 20.5], ticks: [1, 4, 8, 12, 16, 20], format: String },
    y: logAxis(Math.min(best.formula, ...lows) / 1.1, highest, percent),
    xs: rows.map((row) => row.hashCount),
    lines: [{ colour: "muted", style: "dashed", values: rows.map((row) => row.formula) }],
    points: [{ colour: "false-positive", style: "dots", values: rows.map((row) => row.measured) }],
    rules: [{ axis: "x", at: best.hashCount, label: t.best(best.hashCount) }],
  };
}

function Finding({ rows }: { rows: Rows }) {
  const t = useText(text);
  const best = bestOf(rows);
  const last = rows.at(-1)!;
  const empty = [best, ...rows].find(({ measured }) => measured.hits === 0);
  return empty ? (
    <Verdict meaning="neutral" title={t.none(empty.hashCount, count(empty.measured.probes))}>
      {t.noneBecause(percent(empty.measured.high), percent(empty.formula))}
    </Verdict>
  ) : (
    <Verdict meaning="neutral" title={t.found(best.hashCount)}>
      {t.foundBecause(
        percent(best.formula),
        percent(best.measured.rate),
        last.hashCount,
        percent(last.measured.rate),
      )}
    </Verdict>
  );
}

function Hashes() {
  const t = useText(text);
  const experiment = useTrials("sweepHashCount", { bitsPerKey: 8, probes: 10_000, seed: 0 });
  const { settings, change, last, conclusive, running } = experiment;
  const rows = last?.result;
  const plot = useMemo(() => rows && plotOf(rows, t), [rows, t]);
  const table = {
    head: t.head,
    rows: (rows ?? []).map(({ hashCount, formula, measured: { hits, rate, low, high } }) => [
      `${hashCount}`,
      count(hits),
      percent(rate),
      `${percent(low)} – ${percent(high)}`,
      percent(formula),
    ]),
  };

  return (
    <Figure text={t} busy={running} onNear={experiment.start}>
      <div class="controls">
        <Choice
          label={t.bitsPerKey}
          options={[4, 8, 12, 16]}
          format={String}
          value={settings.bitsPerKey}
          onChange={(bitsPerKey) => change({ bitsPerKey })}
        />
        <Choice
          label={t.probes}
          options={[1000, 10_000, 100_000, 1_000_000]}
          format={t.probeCount}
          value={settings.probes}
          onChange={(probes) => change({ probes })}
        />
        <RunBar experiment={experiment} />
      </div>
      <div>
        <Caption
          last={last}
          describe={({ settings, result }) =>
            t.caption(settings.bitsPerKey, count(result[0].measured.probes))
          }
        />
        <Legend
          series={[
            { label: t.measured, colour: "false-positive", style: "dots" },
            { label: t.formula, colour: "muted", style: "dashed" },
            { label: t.bound, colour: "false-positive", style: "bound" },
          ]}
        />
        <Chart label={t.chart} plot={plot} table={table} />
      </div>
      {conclusive ? <Finding rows={conclusive.result} /> : <NoConclusion running={running} />}
      <Numbers label={t.chart} table={table} />
    </Figure>
  );
}

export const hashes: Chapter = { id: "hashes", text, Body: Hashes };
