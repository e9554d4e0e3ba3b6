// The caller's AbortSignal. That of React Native has neither `reason` nor `throwIfAborted`.
import { wrongType } from "./checks.js";

/** As in `fetch`, null means no signal. */
export function checkSignal(signal: AbortSignal | null | undefined): AbortSignal | undefined {
  if (signal == null || typeof signal.aborted === "boolean") return signal ?? undefined;
  throw wrongType("signal", "an AbortSignal, such as controller.signal", signal);
}

/** What a call that `signal` has cancelled rejects with. */
export const reasonOf = ({ reason }: AbortSignal): unknown =>
  reason === undefined
    ? Object.assign(new Error("the call was aborted"), { name: "AbortError" })
    : reason;
