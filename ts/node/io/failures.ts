// Turns what the system and the library throw into errors that have a code and name the cause.
import { getSystemErrorMap, types } from "node:util";
import { FilterError } from "../../common/errors.js";
import { ListError, ToolError } from "../../diagnostics/errors.js";
import { type Message, say } from "../../diagnostics/message.js";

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
export function withContext(context: Message | string, error: unknown): unknown {
  if (!isExpected(error) || error instanceof ListError) return error;
  // Any first call can meet this, and neither its file nor its options are at fault.
  if (error instanceof FilterError && error.code === "engine-unavailable") return error;
  const system = isSystemError(error) ? getSystemErrorMap().get(error.errno ?? 0) : undefined;
  const ownCode = isSystemError(error) ? "file-failed" : "bad-option";
  const code = error instanceof FilterError ? error.code : ownCode;
  const cause = system?.[1] ?? ToolError.wordingOf(error);
  return new ToolError(code, say`${context}: ${cause}`, { cause: error });
}

/** Runs `action`, and puts `context` before what it throws. */
export function inContext<T>(context: Message | string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    throw withContext(context, error);
  }
}

/** Runs `action`, which may fail without harm if the system refuses it. */
export function unlessRefused<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    if (!isSystemError(error)) throw error;
    return undefined;
  }
}
