import type { Status } from "../experiments/use-experiment.js";
import { useText } from "../language.js";
import { Button } from "./controls.js";
import { Verdict } from "./meaning.js";
import { text } from "./text.js";

interface RunBarProps {
  experiment: { status: Status; cancel: () => void; again: () => void };
  runLabel?: string;
}

/** An experiment's progress. It has two buttons, so that a second click never undoes the first. */
export function RunBar({ experiment: { status, cancel, again }, runLabel }: RunBarProps) {
  const t = useText(text);
  const { phase, progress, error } = status;
  const running = phase === "running";
  return (
    <div class="run-bar">
      <Button unavailable={running} onClick={again}>
        {runLabel ?? t.run}
      </Button>
      <Button unavailable={!running} onClick={cancel}>
        {t.cancel}
      </Button>
      <progress value={progress} aria-label={t.progress} hidden={!running} />
      <span role="status" class={running ? "unseen" : undefined}>
        {t.phases[phase]}{" "}
        {phase === "failed" && (error ? <span lang="en">{error}</span> : t.notDownloaded)}
      </span>
    </div>
  );
}

interface CaptionProps<Last> {
  last: Last | undefined;
  describe: (last: Last) => string;
}

/** Names the settings of the result on show, which may differ from those in the controls. */
export function Caption<Last extends { finished: boolean }>({
  last,
  describe,
}: CaptionProps<Last>) {
  const t = useText(text);
  return (
    <p class="caption">{last && (last.finished ? t.result : t.partialResult)(describe(last))}</p>
  );
}

/** Stands in for an experiment's conclusion while there is none. */
export function NoConclusion({ running }: { running: boolean }) {
  const t = useText(text);
  return <Verdict meaning="neutral" title={running ? t.measuring : t.notMeasured} />;
}
