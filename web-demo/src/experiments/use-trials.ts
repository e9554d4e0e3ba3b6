import { useState } from "preact/hooks";
import type { Name, Settings } from "./catalogue.js";
import { useExperiment } from "./use-experiment.js";

/** A seeded experiment whose settings the reader can change. It waits for `start`, or for a change. */
export function useTrials<N extends Exclude<Name, "buildFromList">>(name: N, first: Settings<N>) {
  const [started, setSettings] = useState<Settings<N>>();
  const experiment = useExperiment(name, started);
  const settings = started ?? first;
  const { last, status } = experiment;
  const running = status.phase === "running";
  return {
    ...experiment,
    settings,
    running,
    /** `last`, unless it is still changing: a screen reader announces every new conclusion. */
    conclusive: running && !last?.finished ? undefined : last,
    start: () => setSettings((current) => current ?? first),
    change: (changes: Partial<Settings<N>>) => setSettings({ ...settings, ...changes }),
    again: () => setSettings({ ...settings, seed: settings.seed + 1 }),
  };
}
