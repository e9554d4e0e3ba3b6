/** Why a {@link FilterError} was thrown. docs/api.md says what to do about each. */
export type FilterErrorCode =
  | "not-a-filter"
  | "truncated"
  | "corrupt"
  | "unsupported-version"
  | "wrong-kind"
  | "incompatible"
  | "not-a-member"
  | "wrong-base"
  | "out-of-memory"
  | "conflicting-key"
  | "disposed"
  | "engine-unavailable"
  // bloomery/storage
  | "bad-manifest"
  | "download-failed"
  | "timeout"
  | "outdated"
  | "storage-unavailable"
  | "storage-full"
  | "storage-failed"
  | "deleted"
  // bloomery/node
  | "bad-option"
  | "bad-list"
  | "too-few-keys"
  | "file-failed"
  | "locked";

/** Every failure that is not a wrong type (`TypeError`) or a wrong value (`RangeError`). */
export class FilterError extends Error {
  override readonly name = "FilterError";
  readonly code: FilterErrorCode;
  /** For `conflicting-key`: the key. */
  declare key?: Uint8Array;

  constructor(code: FilterErrorCode, message: string, options?: { cause?: unknown }) {
    super(message, options);
    this.code = code;
  }
}
