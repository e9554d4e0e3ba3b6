import type { KeyRule } from "bloomery";
import { useMemo, useState } from "preact/hooks";
import type { Fix } from "../../../../ts/diagnostics/message.js";
import { useExperiment } from "../../experiments/use-experiment.js";
import { count, percent, quoted, size } from "../../format.js";
import { useText } from "../../language.js";
import { Figure } from "../../page/chapter.js";
import { WORDS } from "../../sample.js";
import { Code } from "../../widgets/code.js";
import { Button, Choice, Select } from "../../widgets/controls.js";
import { DropZone, FileButton } from "../../widgets/files.js";
import { Verdict } from "../../widgets/meaning.js";
import { RunBar } from "../../widgets/run-bar.js";
import { Advice } from "./advice.js";
import { Built } from "./built.js";
import type { ListResult } from "./experiment.js";
import {
  asControls,
  commandFor,
  type FilterOptions,
  KINDS,
  MAX_ENTRIES,
  MAX_KEY_BYTES,
  type ReadingOptions,
} from "./options.js";
import { ReadingControls } from "./reading-controls.js";
import { text } from "./text.js";

const sampleList = () =>
  new File(
    [WORDS.flatMap((a) => WORDS.filter((b) => b !== a).map((b) => `${a}-${b}\n`)).join("")],
    "flavours.txt",
  );

interface OutcomeProps {
  result: ListResult;
  name: string;
  onFix: (fix: Fix) => void;
}

function Outcome({ result, name, onFix }: OutcomeProps) {
  const t = useText(text).own;
  const { report, refusal, tooLarge, unreadable } = result;
  if (!report) {
    return (
      <Verdict meaning="neutral" title={t.unread(quoted(name))}>
        {refusal && (
          <>
            {t.commandSays} <Advice message={refusal} onFix={onFix} />
          </>
        )}
        {tooLarge && t.tooLarge(count(MAX_ENTRIES), size(MAX_KEY_BYTES))}
        {unreadable && t.unreadable}
      </Verdict>
    );
  }
  // Never green: the page can check that the keys are in the file, but not that they are the right ones.
  const { found, entries, format, rule, warnings } = report;
  return (
    <>
      <Verdict
        meaning={found === entries ? "neutral" : "broken"}
        title={t.built(count(found), count(entries))}
      >
        {t.builtBecause(quoted(name), format, rule)}
      </Verdict>
      {warnings.map(({ code, message }) => (
        <p class="warning">
          <b>{t.warning(t.warnings[code] ?? "")}</b> <Advice message={message} onFix={onFix} />
        </p>
      ))}
    </>
  );
}

export function OwnList() {
  const t = useText(text).own;
  const [options, setOptions] = useState<FilterOptions>({ kind: "static", rate: 0.001 });
  const [list, setList] = useState<{ file: File; reading: ReadingOptions }>();
  const [notOneFile, setNotOneFile] = useState(false);
  const settings = useMemo(
    () => list && { file: list.file, options: { ...options, ...list.reading } },
    [list, options],
  );
  const { status, last, cancel } = useExperiment("buildFromList", settings);
  // A filter built from another list, or with other settings, must not be taken for this one.
  const result = last?.settings === settings && !notOneFile ? last?.result : undefined;
  const name = list?.file.name ?? "";

  function take(files: File[]) {
    setNotOneFile(files.length !== 1);
    if (files.length !== 1) return;
    // Another file's column or encoding could misread this one. A corrected file keeps its own.
    const [file] = files;
    setList({ file, reading: list?.file.name === file.name ? list.reading : {} });
  }

  function apply(fix: Fix) {
    const { keys = options.keys, kind = options.kind, ...reading } = asControls(fix);
    setOptions({ ...options, keys, kind });
    setList(list && { ...list, reading: { ...list.reading, ...reading } });
  }

  return (
    <Figure text={t} busy={status.phase === "running"}>
      <DropZone onFiles={take}>
        <p>
          <b>{t.drop}</b>
          <br />
          <span class="aside">{t.accepts}</span>
        </p>
        <div class="buttons">
          <FileButton label={t.choose} onFile={(file) => take([file])} />
          <Button onClick={() => take([sampleList()])}>{t.sample}</Button>
        </div>
      </DropZone>
      <div class="controls">
        <Choice
          label={t.kind}
          options={KINDS}
          format={(kind) => t.kinds[kind]}
          value={options.kind}
          onChange={(kind) => setOptions({ ...options, kind })}
        />
        <Choice
          label={t.rate}
          options={[0.01, 0.001, 0.000001]}
          format={percent}
          value={options.rate}
          onChange={(rate) => setOptions({ ...options, rate })}
        />
        <Select
          label={`${t.rule} (--keys)`}
          options={[
            ["", t.automatic],
            ...Object.entries(t.rules).map(([rule, note]): [string, string] => [
              rule,
              `${rule}: ${note}`,
            ]),
          ]}
          value={options.keys ?? ""}
          onChange={(rule) => setOptions({ ...options, keys: (rule as KeyRule) || undefined })}
        />
      </div>
      {list && (
        <ReadingControls
          options={list.reading}
          onChange={(reading) => setList({ ...list, reading })}
        />
      )}
      {list && (
        <RunBar
          experiment={{ status, cancel, again: () => setList({ ...list }) }}
          runLabel={t.rebuild}
        />
      )}
      <div class="outcome" aria-live="polite">
        {notOneFile && (
          <Verdict meaning="neutral" title={t.notOneFile}>
            {t.notOneFileBecause}
          </Verdict>
        )}
        {result && <Outcome result={result} name={name} onFix={apply} />}
      </div>
      {result?.report && <Built report={result.report} listName={name} />}
      {(result?.report ?? result?.tooLarge) && (
        <Code label={t.command} code={commandFor(name, settings!.options)} />
      )}
    </Figure>
  );
}
