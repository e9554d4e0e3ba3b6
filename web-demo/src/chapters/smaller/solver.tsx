import { useState } from "preact/hooks";
import { quoted } from "../../format.js";
import { useText } from "../../language.js";
import { Figure } from "../../page/chapter.js";
import { Button } from "../../widgets/controls.js";
import { Verdict } from "../../widgets/meaning.js";
import { Equations, type Row } from "./equations.js";
import { binary, type Step } from "./model.js";
import { text } from "./text.js";

type Text = typeof text.en.solver;

function explain({ rows, values, move }: Step, t: Text): [title: string, reason: string] {
  if (!move) {
    const [{ key, slots, fingerprint }] = rows;
    return [t.start, t.startBecause(quoted(key), slots, binary(fingerprint))];
  }
  const { key, slots, fingerprint } = rows[move.row];
  if (move.addedRow !== undefined) {
    const added = quoted(rows[move.addedRow].key);
    return [t.eliminate(added, quoted(key)), t.eliminateBecause(move.slot, slots[0])];
  }
  const terms = [fingerprint, ...slots.slice(1).map((slot) => values[slot])].map(binary);
  return [
    t.substitute(move.slot, binary(values[move.slot])),
    terms.length === 1 ? t.onlySlot(quoted(key)) : t.otherSlots(quoted(key), terms.join(" ⊕ ")),
  ];
}

export function Solver({ steps }: { steps: Step[] }) {
  const t = useText(text).solver;
  const [index, setIndex] = useState(0);
  const { rows, values, move } = steps[index];
  const atEnd = index === steps.length - 1;
  const [title, reason] = explain(steps[index], t);
  const inUse = move ? [move.row, move.addedRow] : [0];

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
        rows={rows.map((row, i): Row => (inUse.includes(i) ? { ...row, meaning: "neutral" } : row))}
        values={values}
        changed={move?.addedRow === undefined ? move?.slot : undefined}
      />
      <Verdict meaning={atEnd ? "member" : "neutral"} title={title}>
        {reason} {atEnd && t.solved}
      </Verdict>
    </Figure>
  );
}
