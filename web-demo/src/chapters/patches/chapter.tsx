import type { Result } from "../../experiments/catalogue.js";
import { useTrials } from "../../experiments/use-trials.js";
import { count, percent, size } from "../../format.js";
import { useText } from "../../language.js";
import { type Chapter, Figure } from "../../page/chapter.js";
import { Choice } from "../../widgets/controls.js";
import { Facts, Verdict } from "../../widgets/meaning.js";
import { Caption, NoConclusion, RunBar } from "../../widgets/run-bar.js";
import { Numbers } from "../../widgets/table.js";
import { BYTES_SHOWN, type Kind, KINDS, RATE } from "./experiment.js";
import "./style.css";
import { text } from "./text.js";

type Rows = Result<"measurePatches">;

const COLUMNS = 40;
const squares = (picture: boolean[], changed: boolean) =>
  picture
    .map((value, i) =>
      value === changed ? `M${i % COLUMNS} ${Math.floor(i / COLUMNS)}h.8v.8h-.8z` : "",
    )
    .join("");

function File({ kind, row }: { kind: Kind; row: Rows[number] | undefined }) {
  const t = useText(text);
  const picture = row?.picture ?? Array<boolean>(BYTES_SHOWN).fill(false);
  const changed = row ? percent(row.changedBytes / row.fileBytes) : "–";
  return (
    <div class="changed-file">
      <h3>{t.kinds[kind]}</h3>
      <svg
        viewBox={`0 0 ${COLUMNS} ${BYTES_SHOWN / COLUMNS}`}
        role="img"
        aria-label={t.picture(t.kinds[kind], changed)}
      >
        <path d={squares(picture, false)} />
        <path d={squares(picture, true)} class="differs" />
      </svg>
      <Facts
        facts={[
          [t.file, row ? size(row.fileBytes) : "–"],
          [t.changed, changed],
          [t.patch, row ? size(row.patchBytes) : "–"],
        ]}
      />
      <p class="aside">{t.why[kind]}</p>
    </div>
  );
}

function Finding({ rows }: { rows: Rows }) {
  const t = useText(text);
  const [fixed, , patchable] = rows;
  if (!rows.every((row) => row.isExact)) return <Verdict meaning="broken" title={t.inexact} />;
  // Nobody downloads a patch that is larger than the file.
  const otherwise = Math.min(fixed.patchBytes, fixed.fileBytes);
  return (
    <Verdict meaning="neutral" title={t.update(size(patchable.patchBytes), size(otherwise))}>
      {t.price(`${count(100 * (patchable.fileBytes / fixed.fileBytes - 1))}%`)} {t.exact}
    </Verdict>
  );
}

function Patches() {
  const t = useText(text);
  const experiment = useTrials("measurePatches", { keyCount: 10_000, replaced: 10, seed: 0 });
  const { settings, change, last, running } = experiment;
  const table = {
    head: t.head,
    rows: (last?.result ?? []).map(({ kind, fileBytes, changedBytes, patchBytes }) => [
      t.kinds[kind],
      ...[fileBytes, changedBytes, patchBytes].map(count),
    ]),
  };

  return (
    <Figure text={t} busy={running} onNear={experiment.start}>
      <div class="controls">
        <Choice
          label={t.replaced}
          options={[1, 10, 100]}
          format={count}
          value={settings.replaced}
          onChange={(replaced) => change({ replaced })}
        />
        <Choice
          label={t.keys}
          options={[1000, 10_000, 100_000]}
          format={count}
          value={settings.keyCount}
          onChange={(keyCount) => change({ keyCount })}
        />
        <RunBar experiment={experiment} />
      </div>
      <div>
        <Caption
          last={last}
          describe={({ settings }) =>
            t.caption(count(settings.replaced), count(settings.keyCount), percent(RATE))
          }
        />
        <p class="aside">{t.legend(BYTES_SHOWN)}</p>
      </div>
      <div class="changed-files">
        {KINDS.map((kind, i) => (
          <File kind={kind} row={last?.result[i]} />
        ))}
      </div>
      {last ? <Finding rows={last.result} /> : <NoConclusion running={running} />}
      <Numbers label={t.table} table={table} />
    </Figure>
  );
}

export const patches: Chapter = { id: "patches", text, Body: Patches, manual: "updates" };
