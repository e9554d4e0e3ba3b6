// Turns what the system and the library throw into errors that have a code and name the cause.
import { getSystemErrorMap, types } from "node:util";
import { FilterError } from "../index.js";
import { ListError } from "./errors.js";

/** Whether `error` came from the operating system, with one of `codes` if any are given. */
export function isSystemError(error: unknown, ...codes: string[]): error is NodeJS.ErrnoException {
  // Not `instanceof`: under Jest, Node's errors come from another realm.
  if (!types.isNativeError(error) || !("syscall" in error) || !("code" in error)) return false;
  return codes.length === 0 || codes.includes(String(error.code));
}

/** Whether `error` is the user's to fix, rather than a fault in this program. */
export function isExpected(error: unknown): error is Error {
  // The library answers a size past its limits with a RangeError.
  return error instanceof FilterError || error instanceof RangeError || isSystemError(error);
}

/** Puts `context` before the cause of an expected error. Any other error comes back as it is. */
export function explain(context: string, error: unknown): unknown {
  if (!isExpected(error) || error instanceof ListError) return error;
  // Any first call can meet this, and neither its file nor its options are at fault.
  if (error instanceof FilterError && error.code === "engine-unavailable") return error;
  const system = isSystemError(error) ? getSystemErrorMap().get(error.errno ?? 0) : undefined;
  const ownCode = isSystemError(error) ? "file-failed" : "bad-option";
  const code = error instanceof FilterError ? error.code : ownCode;
  return new FilterError(code, `${context}: ${system?.[1] ?? error.message}`, { cause: error });
}

/** Runs `action`, explaining what it throws with `context`. */
export function within<T>(context: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw explain(context, error);
  }
}
