import { useMemo } from "preact/hooks";
import type { Result } from "../../experiments/catalogue.js";
import type { Measurement } from "../../experiments/measure.js";
import { useTrials } from "../../experiments/use-trials.js";
import { count, decimal, powerOfTen, scientific } from "../../format.js";
import { useText } from "../../language.js";
import { Figure } from "../../page/chapter.js";
import { Chart, Legend } from "../../widgets/chart.js";
import { Choice } from "../../widgets/controls.js";
import { Verdict } from "../../widgets/meaning.js";
import { logAxis, type Plot } from "../../widgets/plot.js";
import { Caption, NoConclusion, RunBar } from "../../widgets/run-bar.js";
import { Numbers } from "../../widgets/table.js";
import { text } from "./text.js";

type Rows = Result<"sweepSmallFilters">;

const decade = (value: number) => powerOfTen(Math.round(Math.log10(value)));
const shown = ({ hits, rate, high }: Measurement) =>
  hits ? scientific(rate) : `< ${scientific(high)}`;

function plotOf(rows: Rows, target: number, t: typeof text.en.small): Plot {
  const xs = rows.map((row) => row.keyCount);
  const lowest = Math.min(...rows.map((row) => row.promise));
  return {
    x: { label: t.x, log: true, range: [2, 1500], ticks: xs, format: count },
    y: logAxis(lowest, Math.max(rows[0].textbook.high, rows[0].model), decade),
    xs,
    lines: [
      { colour: "muted", style: "dotted", values: rows.map((row) => row.promise) },
      { colour: "muted", style: "dashed", values: rows.map((row) => row.model) },
    ],
    points: [
      {
        colour: "false-positive",
        style: "dots",
        nudge: -5,
        values: rows.map((row) => row.textbook),
      },
      {
        colour: "false-positive",
        style: "squares",
        nudge: 5,
        values: rows.map((row) => row.planned),
      },
    ],
    rules: [{ axis: "y", at: target }],
  };
}

function Finding({ rows, target }: { rows: Rows; target: number }) {
  const t = useText(text).small;
  const { keyCount, textbook, planned } = rows.find((row) => row.keyCount === 10)!;
  return (
    <Verdict
      meaning={textbook.hits ? "false-positive" : "neutral"}
      title={textbook.hits ? t.miss(keyCount, decimal(textbook.rate / target)) : t.tooFewProbes}
    >
      {t.missBecause(
        count(textbook.bitCount),
        shown(textbook),
        count(planned.bitCount),
        shown(planned),
      )}
    </Verdict>
  );
}

export function SmallFilters() {
  const t = useText(text).small;
  const experiment = useTrials("sweepSmallFilters", { target: 1e-4, seed: 0 });
  const { settings, change, last, conclusive, running } = experiment;
  const plot = useMemo(() => last && plotOf(last.result, last.settings.target, t), [last, t]);
  const table = {
    head: t.head,
    rows: (last?.result ?? []).map(({ keyCount, promise, model, textbook, planned }) => [
      count(keyCount),
      count(textbook.bitCount),
      scientific(promise),
      scientific(model),
      shown(textbook),
      count(planned.bitCount),
      shown(planned),
    ]),
  };

  return (
    <Figure text={t} busy={running} onNear={experiment.start}>
      <div class="controls">
        <Choice
          label={t.target}
          options={[1e-3, 1e-4, 1e-5, 1e-6]}
          format={decade}
          value={settings.target}
          onChange={(target) => change({ target })}
        />
        <RunBar experiment={experiment} />
      </div>
      <div>
        <Caption
          last={last}
          describe={({ settings, result }) =>
            t.caption(decade(settings.target), count(result[0].textbook.probes))
          }
        />
        <Legend
          series={[
            { label: t.textbook, colour: "false-positive", style: "dots" },
            { label: t.planned, colour: "false-positive", style: "squares" },
            { label: t.bound, colour: "false-positive", style: "bound" },
            { label: t.promise, colour: "muted", style: "dotted" },
            { label: t.model, colour: "muted", style: "dashed" },
            { label: t.targetRule, colour: "ink", style: "solid" },
          ]}
        />
        <Chart label={t.chart} plot={plot} table={table} />
      </div>
      {conclusive ? (
        <Finding rows={conclusive.result} target={conclusive.settings.target} />
      ) : (
        <NoConclusion running={running} />
      )}
      <Numbers label={t.chart} table={table} />
    </Figure>
  );
}
