import { checkNumber } from "../common/checks.js";
import { FilterError } from "../common/errors.js";
import { reasonOf } from "../common/signal.js";
import { onCached, whenRestored } from "./back-forward-cache.js";

/** A longer delay overflows `setTimeout`, which then fires at once. */
const MAX_TIMER_MS = 0x7fff_ffff;

/** What may end a step early. */
export interface Limits {
  signals?: (AbortSignal | undefined)[];
  timeoutMs: number;
}

type Step<T> = (signal: AbortSignal) => Promise<T>;

export function checkTimeout(timeoutMs: number | undefined): number | undefined {
  if (timeoutMs === undefined || checkNumber("timeoutMs", timeoutMs) > 0) return timeoutMs;
  throw new RangeError(`timeoutMs must be above 0, or Infinity, got ${timeoutMs}`);
}

/**
 * Runs `step` with a signal that fires when one of `limits` does, and then rejects without waiting
 * for it: with the reason of the caller's signal, or with `timeout`, naming `what`.
 *
 * The signal also fires when the page enters the back/forward cache. That is no failure: `step`
 * runs again, with a new time limit, when the page returns. So it must be safe to repeat.
 */
export async function within<T>(limits: Limits, what: string, step: Step<T>): Promise<T> {
  for (;;) {
    while (whenRestored()) await whenRestored();
    const finished = await attempt(limits, what, step);
    if (finished) return finished.value;
  }
}

/** Resolves to undefined if the page entered the back/forward cache. */
async function attempt<T>(limits: Limits, what: string, step: Step<T>) {
  throwIfAborted(limits);
  const { signals = [], timeoutMs } = limits;
  const controller = new AbortController();
  let stop!: (reason?: Error) => void;
  const stopped = new Promise<undefined>((resolve, reject) => {
    stop = (reason) => {
      if (reason === undefined) resolve(undefined);
      else reject(reason);
      controller.abort(reason);
    };
  });
  const onAbort = (event: Event) => stop(reasonOf(event.target as AbortSignal) as Error);
  const onTimeout = () => stop(new FilterError("timeout", `${what} took over ${timeoutMs} ms`));
  // Two timers in turn. If the page itself stands still past the limit, as it does while it shows
  // `confirm()`, only the first is overdue, and the step has time to finish.
  let timer: ReturnType<typeof setTimeout> | undefined;
  const afterHalf = (action: () => void) => (timer = setTimeout(action, timeoutMs / 2));
  if (timeoutMs <= MAX_TIMER_MS) afterHalf(() => afterHalf(onTimeout));
  const unwatch = onCached(stop);
  for (const signal of signals) signal?.addEventListener("abort", onAbort);
  try {
    return await Promise.race([stopped, step(controller.signal).then((value) => ({ value }))]);
  } finally {
    clearTimeout(timer);
    unwatch();
    for (const signal of signals) signal?.removeEventListener("abort", onAbort);
  }
}

export function throwIfAborted({ signals = [] }: Pick<Limits, "signals">): void {
  for (const signal of signals) if (signal?.aborted) throw reasonOf(signal);
}
