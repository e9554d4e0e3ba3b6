import { deserialize } from "bloomery";
import { useMemo, useState } from "preact/hooks";
import type { Result } from "../../experiments/catalogue.js";
import { useExperiment } from "../../experiments/use-experiment.js";
import { count, percent, quoted, size } from "../../format.js";
import { useText } from "../../language.js";
import { Figure } from "../../page/chapter.js";
import { WORDS } from "../../sample.js";
import { Button, Choice } from "../../widgets/controls.js";
import { download, DropZone, FileButton } from "../../widgets/files.js";
import { KeyQuery } from "../../widgets/key-query.js";
import { Facts, Verdict } from "../../widgets/meaning.js";
import { RunBar } from "../../widgets/run-bar.js";
import type { ListSettings } from "./experiment.js";
import { MOST_BYTES } from "./read-list.js";
import { text } from "./text.js";

type Report = NonNullable<Result<"buildFromList">["report"]>;
type Options = Omit<ListSettings, "file" | "asLines">;

const sampleList = () =>
  new File(
    [WORDS.flatMap((a) => WORDS.filter((b) => b !== a).map((b) => `${a}-${b}\n`)).join("")],
    "flavours.txt",
  );

function Built({ report, name }: { report: Report; name: string }) {
  const t = useText(text).own;
  const { bytes, measured, severalWords, withCapitals } = report;
  const filter = useMemo(() => deserialize(bytes), [bytes]);
  return (
    <>
      <Facts
        facts={[
          [t.distinct, count(report.distinct)],
          [t.repeats, count(report.read - report.distinct)],
          [t.blank, count(report.blankLines)],
          [t.size, size(bytes.length)],
          [
            t.measured,
            measured.hits ? percent(measured.rate) : `< ${percent(measured.high)}`,
            "false-positive",
          ],
        ]}
      />
      {severalWords > 0 && <p>{t.severalWords(count(severalWords))}</p>}
      {withCapitals > 0 && <p>{t.withCapitals(count(withCapitals))}</p>}
      <KeyQuery filter={filter} example={report.firstKeys[0]} />
      <div class="buttons">
        <Button
          primary
          onClick={() => download(`${name.replace(/(\.\w+)?(\.gz)?$/, "")}.bloom`, bytes)}
        >
          {t.download}
        </Button>
      </div>
    </>
  );
}

export function OwnList() {
  const t = useText(text).own;
  const [options, setOptions] = useState<Options>({
    kind: "static",
    falsePositiveRate: 0.001,
    keyRule: "text",
  });
  const [list, setList] = useState<{ file: File; asLines: boolean }>();
  const [notOneFile, setNotOneFile] = useState(false);
  const settings = useMemo(() => list && { ...list, ...options }, [list, options]);
  const { status, last, cancel } = useExperiment("buildFromList", settings);
  // A filter built from another list, or with other settings, must not be taken for this one.
  const outcome = last?.settings === settings && !notOneFile ? last?.result : undefined;
  const { report, refusal } = outcome ?? {};
  const name = list?.file.name ?? "";

  function take(files: File[]) {
    setNotOneFile(files.length !== 1);
    if (files.length === 1) setList({ file: files[0], asLines: false });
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
        <Choice<Options["kind"]>
          label={t.kind}
          options={["static", "bloom"]}
          format={(kind) => t.kinds[kind]}
          value={options.kind}
          onChange={(kind) => setOptions({ ...options, kind })}
        />
        <Choice
          label={t.rate}
          options={[0.01, 0.001, 0.000001]}
          format={percent}
          value={options.falsePositiveRate}
          onChange={(falsePositiveRate) => setOptions({ ...options, falsePositiveRate })}
        />
        <Choice<"exact" | "text" | "caseless">
          label={t.rule}
          options={["exact", "text", "caseless"]}
          format={(rule) => t.rules[rule]}
          value={options.keyRule as "text"}
          onChange={(keyRule) => setOptions({ ...options, keyRule })}
        />
      </div>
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
        {refusal && (
          <Verdict meaning="neutral" title={t.unread(quoted(name))}>
            {t.problems(refusal.place, size(MOST_BYTES))[refusal.problem]}
          </Verdict>
        )}
        {report && (
          <Verdict
            meaning={report.found === report.read ? "member" : "broken"}
            title={t.built(count(report.found), count(report.read))}
          >
            {t.builtBecause(quoted(name), report.format, report.firstKeys.map(quoted))}
          </Verdict>
        )}
      </div>
      {(refusal?.problem === "table" || refusal?.problem === "document") && (
        <div class="buttons">
          <Button onClick={() => setList({ file: list!.file, asLines: true })}>{t.asLines}</Button>
        </div>
      )}
      {report && <Built report={report} name={name} />}
    </Figure>
  );
}
