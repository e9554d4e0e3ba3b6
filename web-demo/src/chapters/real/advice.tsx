import { useContext } from "preact/hooks";
import type { Fix, Mention } from "../../../../ts/diagnostics/message.js";
import { CurrentLanguage, useText } from "../../language.js";
import { Button } from "../../widgets/controls.js";
import type { Problem } from "./experiment.js";
import { LIKELY_ENCODINGS } from "./options.js";
import { text } from "./text.js";

/** Options as the page's controls show them, in the reader's language. */
function useControlNames() {
  const t = useText(text).own;
  const labels: Record<string, string | undefined> = { ...t.options, keys: t.rule, kind: t.kind };
  const kinds: Record<string, string | undefined> = t.kinds;
  function name([option, value]: [string, Mention[string]]): string {
    const label = labels[option] ?? option;
    if (value === null) return label;
    if (option === "header") return t.setting(label, value ? t.hasHeader : t.hasNoHeader);
    if (value === true) return label;
    const shown = [value].flat().join(" ");
    return t.setting(label, option === "kind" ? (kinds[shown] ?? shown) : shown);
  }
  return (options: Mention) => Object.entries(options).map(name).join(" + ");
}

/** What is wrong with a list, or odd about it. */
export function Sentence({ problem }: { problem: Problem }) {
  const namesOf = useControlNames();
  const sentence = useText(problem.sentence);
  return (
    <>
      {sentence}{" "}
      {problem.wrongSettings.length > 0 && <b>{problem.wrongSettings.map(namesOf).join(" / ")}</b>}
    </>
  );
}

interface RemediesProps {
  problem: Problem;
  onFix: (fix: Fix) => void;
}

/** A button for each way forward. It sets the controls, and the list is read again. */
export function Remedies({
  problem: { remedies, hasFix, previews, original },
  onFix,
}: RemediesProps) {
  const t = useText(text).own;
  const namesOf = useControlNames();
  const encodings = LIKELY_ENCODINGS[useContext(CurrentLanguage)];
  return (
    <>
      <div class="buttons remedies">
        {previews &&
          encodings.map((encoding) => (
            <Button onClick={() => onFix({ encoding })}>
              {t.setting(encoding, previews[encoding])}
            </Button>
          ))}
        {remedies.map((fix) => (
          <Button primary={hasFix} onClick={() => onFix(fix)}>
            {t.apply(namesOf(fix))}
          </Button>
        ))}
      </div>
      <details>
        <summary>{t.original}</summary>
        <p class="aside" lang="en">
          {original}
        </p>
      </details>
    </>
  );
}
