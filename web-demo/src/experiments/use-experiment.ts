import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Name, Reply, Result, Settings } from "./catalogue.js";
import workerUrl from "./worker.ts?entry";

export interface Status {
  phase: "idle" | "running" | "done" | "cancelled" | "failed";
  progress: number;
  error?: string;
}

/** A result, and the settings that it came from. */
export interface Outcome<N extends Name> {
  result: Result<N>;
  settings: Settings<N>;
  /** False for the result so far of a run that has not ended, or was cancelled. */
  finished: boolean;
}

/** A worker that has finished its experiment waits here for the next. */
let spare: Worker | undefined;

/** Cancelling ends the worker, which also stops it in the middle of one long call. */
function run(request: object, signal: AbortSignal, onReply: (reply: Reply) => void): void {
  const worker = spare ?? new Worker(workerUrl, { type: "module" });
  spare = undefined;
  const finish = (reusable: boolean) => {
    worker.onmessage = worker.onerror = signal.onabort = null;
    if (reusable && !spare) spare = worker;
    else worker.terminate();
  };
  signal.onabort = () => finish(false);
  worker.onerror = (event) => {
    finish(false);
    onReply({ error: event.message });
  };
  worker.onmessage = ({ data }: MessageEvent<Reply>) => {
    if (!("progress" in data)) finish("result" in data);
    onReply(data);
  };
  worker.postMessage(request);
}

/**
 * Runs an experiment in a worker whenever `settings` is a new object. The last result stays
 * until the new run has something to show.
 */
export function useExperiment<N extends Name>(name: N, settings: Settings<N> | undefined) {
  const [status, setStatus] = useState<Status>({ phase: "idle", progress: 0 });
  const [last, setLast] = useState<Outcome<N>>();
  const current = useRef<AbortController | undefined>(undefined);

  useLayoutEffect(() => {
    if (!settings) return;
    const controller = (current.current = new AbortController());
    const show = (result: unknown, finished: boolean) =>
      setLast({ result: result as Result<N>, settings, finished });
    setStatus({ phase: "running", progress: 0 });
    run({ name, settings }, controller.signal, (reply) => {
      if ("error" in reply) {
        setStatus({ phase: "failed", progress: 0, error: reply.error });
      } else if ("progress" in reply) {
        if (reply.partial) show(reply.partial, false);
        setStatus({ phase: "running", progress: reply.progress });
      } else {
        show(reply.result, true);
        setStatus({ phase: "done", progress: 1 });
      }
    });
    return () => controller.abort();
  }, [name, settings]);

  function cancel() {
    current.current?.abort();
    setStatus({ phase: "cancelled", progress: 0 });
  }
  return { status, last, cancel };
}
