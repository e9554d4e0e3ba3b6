// The description of a chart. draw.ts draws it.
import type { Measurement } from "../experiments/measure.js";
import { range } from "../sample.js";

/** The name of a custom property in theme.css. */
export type Colour = "false-positive" | "broken" | "bit" | "muted" | "ink";

export interface Line {
  colour: Colour;
  style: "solid" | "dashed" | "dotted" | "area";
  values: (number | null)[];
}

/** Measured rates: a point and its interval each. With no hits, only the interval's top is known. */
export interface Points {
  colour: Colour;
  style: "dots" | "squares";
  values: Measurement[];
  /** Pixels to the right, to keep two series' intervals apart. */
  nudge?: number;
}

export interface Axis {
  label?: string;
  range: [number, number];
  ticks: number[];
  format: (value: number) => string;
  log?: boolean;
}

export interface Plot {
  x: Axis;
  y: Axis;
  xs: number[];
  lines: Line[];
  points?: Points[];
  /** Rules across the chart: at an x, with a label above it, or at a y, named in the legend. */
  rules?: ({ axis: "x"; at: number; label: string } | { axis: "y"; at: number })[];
}

/** An axis of round values that holds the rates from `low` to `high`. */
export function logAxis(low: number, high: number, format: Axis["format"]): Axis {
  const multiples = high / low > 1000 ? [1] : [1, 2, 5];
  const round = range(21, -20).flatMap((exponent) => multiples.map((m) => m * 10 ** exponent));
  const ticks = round.slice(
    round.findLastIndex((tick) => tick <= low),
    round.findIndex((tick) => tick >= Math.min(high, 1)) + 1,
  );
  return { log: true, range: [ticks[0], ticks.at(-1)!], ticks, format };
}
