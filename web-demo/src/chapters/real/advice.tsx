import type { Fix, Mention, Message } from "../../../../ts/diagnostics/message.js";
import { useText } from "../../language.js";
import { Button } from "../../widgets/controls.js";
import { text } from "./text.js";

/** Options as the page's controls show them, in the reader's language. */
function useControlNames() {
  const t = useText(text).own;
  const labels: Record<string, string | undefined> = { ...t.options, keys: t.rule, kind: t.kind };
  function name([option, value]: [string, Mention[string]]): string {
    const label = labels[option] ?? option;
    if (option === "header" && value !== null)
      return t.setting(label, value ? t.hasHeader : t.hasNoHeader);
    return value === null || value === true ? label : t.setting(label, [value].flat().join(" "));
  }
  return (options: Mention) => Object.entries(options).map(name).join(" + ");
}

interface AdviceProps {
  message: Message;
  onFix: (fix: Fix) => void;
}

/** A message from the list reader. It names controls, and a button sets those that would help. */
export function Advice({ message: { parts, fix }, onFix }: AdviceProps) {
  const t = useText(text).own;
  const namesOf = useControlNames();
  return (
    <>
      {parts.map((part) =>
        typeof part === "string" ? <span lang="en">{part}</span> : <b>{namesOf(part)}</b>,
      )}
      {fix && (
        <span class="buttons">
          <Button onClick={() => onFix(fix)}>{t.apply(namesOf(fix))}</Button>
        </span>
      )}
    </>
  );
}
