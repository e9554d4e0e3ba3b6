import { useText } from "../../language.js";
import { range } from "../../sample.js";
import type { Meaning } from "../../widgets/meaning.js";
import { binary, type Equation, nameOf, SLOT_COUNT } from "./model.js";
import { text } from "./text.js";

export interface Row extends Equation {
  /** Highlights the row. */
  meaning?: Meaning;
}

interface EquationsProps {
  label: string;
  rows: Row[];
  /** The value of each slot that has one. */
  values: number[];
  /** The slot that has just got its value. */
  changed?: number;
}

/** A row for each equation and a column for each slot, under the slots' values. */
export function Equations({ label, rows, values, changed }: EquationsProps) {
  const t = useText(text).table;
  const slots = range(SLOT_COUNT);
  const isCombined = rows.some(({ keys }) => keys.length > 1);
  const isSolved = (slot: number) => values[slot] !== undefined;
  const shown = (slot: number) => (isSolved(slot) ? binary(values[slot]) : "?");
  return (
    <table class="equations" aria-label={label}>
      <thead>
        <tr>
          <th scope="col">{t.slot}</th>
          {slots.map((slot) => (
            <th scope="col">{slot}</th>
          ))}
          <th scope="col">{isCombined ? t.mustEqual : t.fingerprint}</th>
        </tr>
      </thead>
      <tbody>
        <tr class="stored">
          <th scope="row">{t.stored}</th>
          {slots.map((slot) => (
            <td>
              <span
                class={`bit ${isSolved(slot) ? "set" : ""} ${slot === changed ? "changed" : ""}`}
              >
                {shown(slot)}
              </span>
            </td>
          ))}
          <td />
        </tr>
        {rows.map((row) => (
          <tr class={row.keys.length > 1 ? "combined" : undefined} data-meaning={row.meaning}>
            <th scope="row">{nameOf(row)}</th>
            {slots.map((slot) => (
              <td>{row.slots.includes(slot) && <span class="bit">{shown(slot)}</span>}</td>
            ))}
            <td>
              {row.meaning === "no" || row.meaning === "broken" ? "≠" : "="}{" "}
              {binary(row.fingerprint)}
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
