import { checkKeySize, lengthOf, typedArrayName, wrongType } from "../../common/checks.js";
import { checkKeys } from "../../keys/check-keys.js";
import { KEY_RULES, toBytes, type Normalized } from "../../keys/rules.js";
import { encodeInto } from "../../keys/utf8.js";
import type { ReadonlyFilter } from "../../readonly-filter.js";
import { stampOf } from "../../common/stamp.js";
import { Allocation, ballastFor } from "../allocation.js";
import {
  copyIn,
  input,
  INPUT_BYTES,
  inputAddress,
  lastError,
  module,
  readText,
  startModule,
} from "./memory.js";

/** As kViewBytes in cpp/wasm/small.hpp. */
export const VIEW_BYTES = 192;

export type View = ReadonlyFilter & { queryKey: (key: Normalized) => boolean };

/** As `byteLength` in checks.ts, with less advice. Copying a detached array throws by itself. */
function sizeOf(name: string, value: Uint8Array, advice: string): number {
  if (typedArrayName(value) !== "Uint8Array") throw wrongType(name, "a Uint8Array", value, advice);
  return lengthOf(value);
}

/**
 * Copies a file into the small module, and opens a view of it. See `startModule` for `fallback`.
 * Only the foreign module takes the last two, since its files record neither.
 */
export function openView(
  bytes: Uint8Array,
  fallback: string,
  format?: number,
  rule?: number,
): View {
  const size = sizeOf("bytes", bytes, ": use new Uint8Array(), or decode base64");
  startModule(fallback);
  const [address, free] = copyIn(bytes, size, VIEW_BYTES);
  const code = module.openView(address, address + VIEW_BYTES, size, format, rule);
  if (code) {
    free();
    throw lastError(code);
  }
  const view = new Allocation(address, free);
  view.ballast = ballastFor(size);
  const { query } = module;
  const keyRule = KEY_RULES[module.keyRule(address)];

  /** A string stands for its UTF-8 bytes. */
  const queryKey = (key: Normalized): boolean =>
    typeof key === "string" && 3 * key.length <= INPUT_BYTES
      ? !!query(view.address, inputAddress, encodeInto(key, input, 0))
      : mightContain(toBytes(key));

  function mightContain(key: Uint8Array): boolean {
    const size = sizeOf("key", key, ": use asText() or int64Key()");
    if (size <= INPUT_BYTES) {
      input.set(key);
      return !!query(view.address, inputAddress, size);
    }
    const [copy, free] = copyIn(key, checkKeySize("key", size), 0);
    free(); // nothing is allocated before the query has read it
    return !!query(view.address, copy, size);
  }

  return {
    kind: readText(module.kind(address)),
    keyRule,
    stamp: stampOf(module.generation(address), module.asOf(address)),
    get byteSize() {
      return module.byteSize(view.address);
    },
    mightContain,
    mightContainMany(keys) {
      const answers: number[] = [];
      for (const key of checkKeys("keys", keys, keyRule)) answers.push(+mightContain(key));
      void view.address; // even with no keys, a disposed filter throws
      return new Uint8Array(answers);
    },
    dispose: () => view.dispose(),
    queryKey,
  };
}
