import { useState } from "preact/hooks";
import type { Name, Settings } from "./catalogue.js";
import { useExperiment } from "./use-experiment.js";

/** A seeded experiment that starts at once, and whose settings the reader can change. */
export function useTrials<N extends Exclude<Name, "buildFromList">>(name: N, first: Settings<N>) {
  const [settings, setSettings] = useState(first);
  const experiment = useExperiment(name, settings);
  const { last, status } = experiment;
  const running = status.phase === "running";
  return {
    ...experiment,
    settings,
    running,
    /** `last`, unless it is still changing: a screen reader announces every new conclusion. */
    conclusive: running && !last?.finished ? undefined : last,
    change: (changes: Partial<Settings<N>>) => setSettings({ ...settings, ...changes }),
    again: () => setSettings({ ...settings, seed: settings.seed + 1 }),
  };
}
