import { utf8 } from "bloomery";
import { useMemo, useState } from "preact/hooks";
import { quoted } from "../../format.js";
import { useText } from "../../language.js";
import { type Chapter, Figure } from "../../page/chapter.js";
import { Button, Choice } from "../../widgets/controls.js";
import { Mark, meaningOf, Verdict } from "../../widgets/meaning.js";
import { afterRemoving, everLost, MEMBERS, type Storage, STRANGER } from "./model.js";
import "./style.css";
import { text } from "./text.js";

function Deletion() {
  const t = useText(text);
  const [storage, setStorage] = useState<Storage>("bits");
  const [removed, setRemoved] = useState<string[]>([]);
  const [refused, setRefused] = useState<string>();
  const { cells, filter } = useMemo(() => afterRemoving(storage, removed), [storage, removed]);

  const meaning = (key: string) =>
    meaningOf(filter.mightContain(utf8(key)), MEMBERS.includes(key) && !removed.includes(key));
  const lost = MEMBERS.filter((key) => meaning(key) === "broken");
  const wounds = lost.flatMap((key) => filter.positions(utf8(key))).filter((p) => cells[p] === 0);

  function remove(key: string) {
    const accepted = !afterRemoving(storage, [...removed, key]).refused;
    if (accepted) setRemoved([...removed, key]);
    setRefused(accepted ? undefined : key);
  }

  function restart(next: Storage) {
    setStorage(next);
    setRemoved([]);
    setRefused(undefined);
  }

  function verdict() {
    if (refused) return ["no", t.refused(quoted(refused)), t.refusedBecause] as const;
    const harmed = everLost(storage, removed);
    if (harmed.length) {
      const removedSince = harmed.filter((key) => removed.includes(key)).map(quoted);
      const tooLate = removedSince.length ? t.tooLate(removedSince) : "";
      return ["broken", t.lost(harmed.map(quoted)), t.lostBecause[storage] + tooLate] as const;
    }
    if (removed.length) return ["member", t.safe, t.safeBecause] as const;
    return ["member", t.whole, t.wholeBecause] as const;
  }
  const [tone, title, reason] = verdict();

  return (
    <Figure text={t}>
      <div class="controls">
        <Choice<Storage>
          label={t.storage}
          options={["bits", "counters"]}
          format={(option) => t.storages[option]}
          value={storage}
          onChange={restart}
        />
        <Button unavailable={removed.length === 0} onClick={() => restart(storage)}>
          {t.restore}
        </Button>
      </div>
      <ul class="sharing">
        {[...MEMBERS, STRANGER].map((key) => {
          const positions = filter.positions(utf8(key)).sort((a, b) => a - b);
          const gone = removed.includes(key);
          return (
            <li class={gone ? "gone" : undefined}>
              <span class="who">
                <b>{key}</b> <span class="aside">{t.states[meaning(key)]}</span>
              </span>
              <span class="cells" role="img" aria-label={t.uses(positions)}>
                {cells.map((_, position) => (
                  <span class={wounds.includes(position) ? "wound" : undefined}>
                    {positions.includes(position) && <Mark meaning={meaning(key)} />}
                  </span>
                ))}
              </span>
              <button
                aria-label={t.removeKey(key)}
                aria-disabled={gone}
                onClick={() => gone || remove(key)}
              >
                {t.remove}
              </button>
            </li>
          );
        })}
        <li class="total">
          <b class="who">{t.filter}</b>
          <span class="cells" role="img" aria-label={t.cells(cells)}>
            {cells.map((value, position) => (
              <span
                class={value ? "bit set" : "bit"}
                data-meaning={wounds.includes(position) ? "broken" : undefined}
              >
                {value}
              </span>
            ))}
          </span>
        </li>
      </ul>
      <Verdict meaning={tone} title={title}>
        {reason}
      </Verdict>
    </Figure>
  );
}

export const deletion: Chapter = { id: "deletion", text, Body: Deletion };
