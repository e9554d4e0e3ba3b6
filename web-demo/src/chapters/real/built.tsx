import { deserialize } from "bloomery";
import { useMemo } from "preact/hooks";
import { count, percent, size } from "../../format.js";
import { useText } from "../../language.js";
import { Button } from "../../widgets/controls.js";
import { download } from "../../widgets/files.js";
import { KeyQuery } from "../../widgets/key-query.js";
import { Facts } from "../../widgets/meaning.js";
import type { Report } from "./experiment.js";
import { filterName } from "./options.js";
import { text } from "./text.js";

const MAX_KEY_SHOWN = 200;

/** What went into the reader's filter, and what can be done with it. */
export function Built({ report, listName }: { report: Report; listName: string }) {
  const t = useText(text).own;
  const { bytes, measured, firstKeys } = report;
  const filter = useMemo(() => deserialize(bytes), [bytes]);
  return (
    <>
      <div>
        <span class="label">{t.firstKeys}</span>
        <ol class="first-keys">
          {firstKeys.map((key) => (
            <li>
              <code>{key.length > MAX_KEY_SHOWN ? `${key.slice(0, MAX_KEY_SHOWN)}…` : key}</code>
            </li>
          ))}
        </ol>
      </div>
      <Facts
        facts={[
          [t.distinct, count(report.distinct)],
          [t.repeats, count(report.entries - report.distinct)],
          [t.ignored, count(report.ignored)],
          [t.size, size(bytes.length)],
          [
            t.measured,
            measured.hits ? percent(measured.rate) : `< ${percent(measured.high)}`,
            "false-positive",
          ],
        ]}
      />
      <KeyQuery filter={filter} example={firstKeys[0] ?? ""} />
      <div class="buttons">
        <Button primary onClick={() => download(filterName(listName), bytes)}>
          {t.download}
        </Button>
      </div>
    </>
  );
}
