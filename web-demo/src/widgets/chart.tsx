import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import "uplot/dist/uPlot.min.css";
import { onDemand } from "../on-demand.js";
import "./chart.css";
import type { draw as Draw } from "./draw.js";
import type { Colour, Line, Plot, Points } from "./plot.js";
import type { Table } from "./table.js";

interface ChartProps {
  label: string;
  /** Memoised, since a new one is drawn afresh. Undefined until there is something to draw. */
  plot: Plot | undefined;
  /** A row for each x, shown while the pointer is over it. */
  table?: Table;
}

function importDraw() {
  try {
    Intl.getCanonicalLocales(navigator.language);
  } catch {
    // On Linux a browser may report the system's locale, such as "C". uPlot then throws as it loads.
    Object.defineProperty(navigator, "language", { value: "en" });
  }
  return onDemand(import("./draw.js"));
}

/** The chart library is a fifth of the page, so it waits until there is something to draw. */
function useDraw(isNeeded: boolean): typeof Draw | undefined {
  const [loaded, setLoaded] = useState<{ draw: typeof Draw } | Error>();
  useEffect(() => {
    if (isNeeded) importDraw().then(setLoaded, setLoaded);
  }, [isNeeded]);
  if (loaded instanceof Error) throw loaded;
  return loaded?.draw;
}

export function Chart({ label, plot, table }: ChartProps) {
  const target = useRef<HTMLDivElement>(null);
  const [hovered, setHovered] = useState<number>();
  const draw = useDraw(plot !== undefined);

  useLayoutEffect(() => {
    if (!plot || !draw) return;
    const element = target.current!;
    let chart = draw(element, plot, setHovered);
    const resizes = new ResizeObserver(() =>
      chart.setSize({ width: element.clientWidth, height: element.clientHeight }),
    );
    resizes.observe(element);
    const scheme = matchMedia("(prefers-color-scheme: dark)");
    scheme.onchange = () => {
      chart.destroy();
      chart = draw(element, plot, setHovered);
    };
    return () => {
      scheme.onchange = null;
      resizes.disconnect();
      chart.destroy();
    };
  }, [plot, draw]);

  const row = hovered === undefined ? undefined : table?.rows[hovered];
  return (
    <div class="chart" role="img" aria-label={label} data-busy={plot && !draw ? "" : undefined}>
      <div ref={target} />
      {row && (
        <dl class={hovered! < table!.rows.length / 2 ? "readout right" : "readout"}>
          {row.map((cell, i) => (
            <div>
              <dt>{table!.head[i]}</dt>
              <dd>{cell}</dd>
            </div>
          ))}
        </dl>
      )}
    </div>
  );
}

export interface Series {
  label: string;
  colour: Colour;
  style: Line["style"] | Points["style"] | "bound";
}

export function Legend({ series }: { series: Series[] }) {
  return (
    <ul class="legend">
      {series.map(({ label, colour, style }) => (
        <li>
          <i class={`swatch ${style}`} style={{ color: `var(--${colour})` }} /> {label}
        </li>
      ))}
    </ul>
  );
}
