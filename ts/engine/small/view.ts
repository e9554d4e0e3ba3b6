import { byteLength, keyLength } from "../../checks.js";
import { checkKeys } from "../../keys/check-keys.js";
import { KEY_RULES, toBytes } from "../../keys/rules.js";
import type { TextPath } from "../../keys/text-path.js";
import { encodeInto } from "../../keys/utf8.js";
import type { ReadonlyFilter } from "../../readonly-filter.js";
import { stampOf } from "../../stamp.js";
import { Allocation, disposeSymbol } from "../allocation.js";
import {
  copyIn,
  free,
  input,
  INPUT_BYTES,
  inputAddress,
  lastError,
  module,
  readText,
  startModule,
} from "./memory.js";

/** As kViewBytes in cpp/wasm/small.hpp. */
const VIEW_BYTES = 192;

/** Copies a file into the small module, and opens a view of it. See `startModule` for `fallback`. */
export function openView(bytes: Uint8Array, fallback: string): ReadonlyFilter & Disposable {
  const size = byteLength("bytes", bytes);
  startModule(fallback);
  const address = copyIn(bytes, size, VIEW_BYTES);
  const view = new Allocation(address, free);
  const dispose = () => view.dispose();
  if (!module.openView(address, address + VIEW_BYTES, size)) {
    dispose();
    throw lastError();
  }
  view.noteSize(size);
  const { query } = module;
  const keyRule = KEY_RULES[module.keyRule(address)];

  function mightContain(key: Uint8Array): boolean {
    const at = view.address;
    const size = keyLength("key", key);
    if (size <= INPUT_BYTES) {
      input.set(key);
      return query(at, inputAddress, size) === 1;
    }
    const copy = copyIn(key, size, 0);
    free(copy); // nothing is allocated before the query has read it
    return query(at, copy, size) === 1;
  }

  const textPath: TextPath = {
    query: (key) =>
      typeof key === "string" && 3 * key.length <= INPUT_BYTES
        ? query(view.address, inputAddress, encodeInto(key, input, 0)) === 1
        : mightContain(toBytes(key)),
  };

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
    dispose,
    [disposeSymbol()]: dispose,
    textPath,
  } as ReadonlyFilter as ReadonlyFilter & Disposable;
}
