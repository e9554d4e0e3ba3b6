import { useState } from "preact/hooks";
import { quoted } from "../../format.js";
import { useText } from "../../language.js";
import { Figure } from "../../page/chapter.js";
import { Button } from "../../widgets/controls.js";
import { Verdict } from "../../widgets/meaning.js";
import { Equations, type Row } from "./equations.js";
import { binary, type Equation, holds, nameOf, type Step } from "./model.js";
import { text } from "./text.js";

type Text = typeof text.en.solver;

const sum = (terms: number[]) =>
  `${terms.map(binary).join(" ⊕ ")} = ${binary(terms.reduce((a, b) => a ^ b))}`;
const rowName = (row: Equation) => quoted(nameOf(row));

function explain(steps: Step[], index: number, t: Text): [title: string, reason: string] {
  const { rows, values, move } = steps[index];
  const [first] = rows;
  if (index === 0)
    return [t.start, t.startBecause(rowName(first), first.slots, binary(first.fingerprint))];
  if (!move) {
    const holding = rows.filter((row) => holds(row, values));
    const example = rows.findLast((row) => row.slots.length > 2) ?? first;
    const terms = example.slots.map((slot) => values[slot]);
    return [t.checked(holding.length, rows.length), t.checkedBecause(rowName(example), sum(terms))];
  }
  const row = rows[move.row];
  if (move.addedRow !== undefined) {
    const [old, added] = [steps[index - 1].rows[move.row], rows[move.addedRow]];
    return [
      t.eliminate(rowName(added), rowName(old)),
      t.eliminateBecause(move.slot, row.slots[0], sum([old.fingerprint, added.fingerprint])),
    ];
  }
  const terms = [row.fingerprint, ...row.slots.slice(1).map((slot) => values[slot])];
  return [
    t.substitute(move.slot, binary(values[move.slot])),
    terms.length === 1 ? t.onlySlot(rowName(row)) : t.otherSlots(rowName(row), sum(terms)),
  ];
}

export function Solver({ steps }: { steps: Step[] }) {
  const t = useText(text).solver;
  const [index, setIndex] = useState(0);
  const { rows, values, move } = steps[index];
  const atEnd = index === steps.length - 1;
  const [title, reason] = explain(steps, index, t);
  const inUse = move ? [move.row, move.addedRow] : [0];
  function highlighted(row: Equation, i: number): Row {
    if (atEnd) return { ...row, meaning: holds(row, values) ? "member" : "broken" };
    return inUse.includes(i) ? { ...row, meaning: "neutral" } : row;
  }

  return (
    <Figure text={t}>
      <div class="buttons">
        <Button unavailable={index === 0} onClick={() => setIndex(index - 1)}>
          {t.back}
        </Button>
        <Button primary onClick={() => setIndex(atEnd ? 0 : index + 1)}>
          {atEnd ? t.again : t.next}
        </Button>
        <span class="aside">{t.position(index, steps.length - 1)}</span>
      </div>
      <Equations
        label={t.label}
        rows={rows.map(highlighted)}
        values={values}
        changed={move?.addedRow === undefined ? move?.slot : undefined}
      />
      <Verdict meaning={atEnd ? "member" : "neutral"} title={title}>
        {reason}
      </Verdict>
    </Figure>
  );
}
