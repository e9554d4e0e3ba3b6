import { quoted } from "../../format.js";
import { useText } from "../../language.js";
import type { Column } from "./experiment.js";
import type { ReadingOptions } from "./options.js";
import { text } from "./text.js";

interface ColumnPickerProps {
  columns: Column[];
  chosen: ReadingOptions["column"];
  onPick: (options: ReadingOptions) => void;
}

export function ColumnPicker({ columns, chosen, onPick }: ColumnPickerProps) {
  const t = useText(text).own;
  return (
    <fieldset class="columns">
      <legend>{t.whichColumn}</legend>
      <div class="buttons">
        {columns.map(({ name, options }, place) => (
          <button
            type="button"
            aria-pressed={options.column === chosen}
            onClick={() => onPick(options)}
          >
            {place + 1} {name && quoted(name)}
          </button>
        ))}
      </div>
    </fieldset>
  );
}
