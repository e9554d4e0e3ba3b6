import { useState } from "preact/hooks";
import { quoted } from "../../format.js";
import { useText } from "../../language.js";
import { Figure } from "../../page/chapter.js";
import { Button, TextField } from "../../widgets/controls.js";
import { meaningOf, Verdict } from "../../widgets/meaning.js";
import { Equations, type Row } from "./equations.js";
import { binary, equationOf, force, holds, MEMBERS, nameOf, xorOf } from "./model.js";
import { text } from "./text.js";

/** A member, a non-member and a false positive. */
const EXAMPLES = ["fig", "walnut", "lemon"];

export function Lookup({ solution }: { solution: number[] }) {
  const t = useText(text).lookup;
  const [key, setKey] = useState(EXAMPLES[0]);
  const [forced, setForced] = useState(false);
  const equation = equationOf(key);
  const values = forced ? force(equation, solution) : solution;
  const meaning = meaningOf(holds(equation, values), forced || MEMBERS.includes(key));
  const lost = MEMBERS.map(equationOf).filter((member) => !holds(member, values));
  const terms = equation.slots.map((slot) => binary(values[slot])).join(" ⊕ ");
  const sum = `${terms} = ${binary(xorOf(equation.slots, values))}`;

  function ask(next: string) {
    setKey(next);
    setForced(false);
  }

  return (
    <Figure text={t}>
      <div class="controls">
        <TextField label={t.key} value={key} onChange={ask} autoSelect />
        <div class="buttons" role="group" aria-label={t.examples}>
          {EXAMPLES.map((example) => (
            <button class="chip" onClick={() => ask(example)}>
              {example}
            </button>
          ))}
        </div>
        <div class="buttons">
          <Button unavailable={meaning !== "no"} onClick={() => setForced(true)}>
            {t.force}
          </Button>
          <Button unavailable={!forced} onClick={() => setForced(false)}>
            {t.undo}
          </Button>
        </div>
      </div>
      <Equations
        label={t.label}
        rows={[
          { ...equation, keys: [key.trim() ? key : quoted(key)], meaning },
          ...lost.map((member): Row => ({ ...member, meaning: "broken" })),
        ]}
        values={values}
        changed={forced ? equation.slots[0] : undefined}
      />
      {meaning === "broken" || forced ? (
        <Verdict meaning="broken" title={t.lost(lost.map((member) => quoted(nameOf(member))))}>
          {t.lostBecause(quoted(key), equation.slots[0])}
        </Verdict>
      ) : (
        <Verdict meaning={meaning} title={t.answers[meaning]}>
          {t.because[meaning](sum, quoted(key), binary(equation.fingerprint))}
        </Verdict>
      )}
    </Figure>
  );
}
