// Turns the description of a chart into uPlot's options, in the page's colours.
import uPlot from "uplot";
import type { Axis, Plot, Points } from "./plot.js";

type Theme = (name: string) => string;
/** In pixels, for a label in a wide font. */
const CHARACTER_WIDTH = 8;
const DASHES = { solid: [], area: [], dashed: [6, 5], dotted: [2, 4] };

function axisOptions({ label, ticks, format }: Axis, theme: Theme): uPlot.Axis {
  const font = `12px ${theme("sans")}`;
  return {
    label,
    font,
    labelFont: font,
    labelSize: 20,
    stroke: theme("muted"),
    grid: { stroke: theme("line"), width: 1 },
    ticks: { show: false },
    splits: () => ticks,
    filter: (_, splits) => splits,
    values: (_, splits) => splits.map(format),
  };
}

/** Every tick if the labels fit side by side, else every second one, or every third. */
function ticksThatFit(chart: uPlot, { ticks, format }: Axis): number[] {
  const width = (tick: number) => CHARACTER_WIDTH * format(tick).length;
  const fits = (kept: number[]) =>
    kept.slice(1).every((tick, i) => {
      const distance = chart.valToPos(tick, "x") - chart.valToPos(kept[i], "x");
      return distance >= (width(tick) + width(kept[i])) / 2 + CHARACTER_WIDTH;
    });
  return ticks.map((_, skipped) => ticks.filter((_, i) => i % (skipped + 1) === 0)).find(fits)!;
}

function drawPoints(chart: uPlot, plot: Plot, points: Points, theme: Theme) {
  const { colour, style, values, nudge = 0 } = points;
  const { ctx } = chart;
  const radius = 3.5 * uPlot.pxRatio;
  const yOf = (value: number) => chart.valToPos(Math.max(value, plot.y.range[0]), "y", true);
  ctx.strokeStyle = theme(colour);
  ctx.lineWidth = 1.5 * uPlot.pxRatio;
  values.forEach(({ hits, rate, low, high }, i) => {
    const x = chart.valToPos(plot.xs[i], "x", true) + nudge * uPlot.pxRatio;
    ctx.setLineDash(hits ? [] : [2 * uPlot.pxRatio, 3 * uPlot.pxRatio]);
    ctx.beginPath();
    ctx.moveTo(x, yOf(high));
    ctx.lineTo(x, yOf(low));
    ctx.stroke();

    const y = yOf(hits ? rate : high);
    ctx.setLineDash([]);
    ctx.fillStyle = theme(hits && style === "dots" ? colour : "card");
    ctx.beginPath();
    if (hits === 0) {
      ctx.moveTo(x - 1.3 * radius, y);
      ctx.lineTo(x + 1.3 * radius, y);
      ctx.lineTo(x, y + 2.2 * radius);
      ctx.closePath();
    } else if (style === "dots") ctx.arc(x, y, radius, 0, 2 * Math.PI);
    else ctx.rect(x - radius, y - radius, 2 * radius, 2 * radius);
    ctx.fill();
    ctx.stroke();
  });
}

function drawRules(chart: uPlot, plot: Plot, theme: Theme) {
  const { ctx, bbox } = chart;
  const gap = 5 * uPlot.pxRatio;
  const right = bbox.left + bbox.width;
  ctx.strokeStyle = ctx.fillStyle = theme("ink");
  ctx.lineWidth = uPlot.pxRatio;
  ctx.font = `600 ${12 * uPlot.pxRatio}px ${theme("sans")}`;
  ctx.textBaseline = "bottom";
  ctx.setLineDash([]);
  for (const rule of plot.rules ?? []) {
    const position = Math.round(chart.valToPos(rule.at, rule.axis, true));
    ctx.beginPath();
    if (rule.axis === "x") {
      ctx.moveTo(position, bbox.top);
      ctx.lineTo(position, bbox.top + bbox.height);
      ctx.textAlign = "center";
      ctx.fillText(rule.label, position, bbox.top - gap);
    } else {
      ctx.moveTo(bbox.left, position);
      ctx.lineTo(right, position);
    }
    ctx.stroke();
  }
}

/** Draws `plot` into `target`, at its size. `onHover` gets the index of the x under the pointer. */
export function draw(target: HTMLElement, plot: Plot, onHover: (index?: number) => void): uPlot {
  const style = getComputedStyle(target);
  const theme: Theme = (name) => style.getPropertyValue(`--${name}`).trim();
  const scale = (axis: Axis): uPlot.Scale => ({
    time: false,
    distr: axis.log ? 3 : 1,
    range: () => axis.range,
  });
  const longestTick = Math.max(...plot.y.ticks.map((tick) => plot.y.format(tick).length));
  const options: uPlot.Options = {
    width: target.clientWidth,
    height: target.clientHeight,
    padding: [22, 12, 0, 0],
    legend: { show: false },
    cursor: { y: false, drag: { x: false, y: false }, points: { show: false } },
    scales: { x: scale(plot.x), y: scale(plot.y) },
    axes: [
      {
        ...axisOptions(plot.x, theme),
        splits: (chart) => ticksThatFit(chart, plot.x),
        size: 24,
        grid: { show: false },
      },
      { ...axisOptions(plot.y, theme), size: 10 + CHARACTER_WIDTH * longestTick },
    ],
    series: [
      {},
      ...plot.lines.map(({ colour, style }) => ({
        stroke: theme(colour),
        fill: style === "area" ? `${theme(colour)}22` : undefined,
        width: style === "area" ? 1 : style === "solid" ? 2.5 : 2,
        dash: DASHES[style].map((length) => length * uPlot.pxRatio),
        points: { show: false },
      })),
    ],
    hooks: {
      draw: [
        (chart) => {
          chart.ctx.save();
          drawRules(chart, plot, theme);
          for (const points of plot.points ?? []) drawPoints(chart, plot, points, theme);
          chart.ctx.restore();
        },
      ],
      setCursor: [({ cursor }) => onHover(cursor.idx ?? undefined)],
    },
  };
  return new uPlot(options, [plot.xs, ...plot.lines.map(({ values }) => values)], target);
}
