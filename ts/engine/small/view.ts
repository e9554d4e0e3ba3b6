import { byteLength } from "../../common/checks.js";
import { stampOf } from "../../common/stamp.js";
import { checkKeys } from "../../keys/check-keys.js";
import type { EngineInput } from "../../keys/in-place.js";
import { KEY_RULES } from "../../keys/rules.js";
import type { ReadonlyFilter } from "../../readonly-filter.js";
import { Allocation, ballastFor } from "../allocation.js";
import { lastError, readText } from "./errors.js";
import { copyIn, input, inputAddress, module, startModule, withKey } from "./memory.js";
import { NO_WASM_QUERY, type ModuleSource } from "./source.js";
import { start } from "./start.js";

/** As kViewBytes in cpp/wasm/small.hpp. */
const VIEW_BYTES = 192;

/**
 * Copies a file into the small module, and checks it. Only the foreign module takes the last two,
 * since its files record neither.
 */
export function loadView(
  bytes: Uint8Array,
  source: ModuleSource,
  format?: number,
  rule?: number,
): Allocation {
  const size = byteLength("bytes", bytes);
  startModule(source);
  const view = new Allocation(...copyIn(bytes, size, VIEW_BYTES));
  const code = module.openView(view.address, view.address + VIEW_BYTES, size, format, rule);
  if (code) {
    view.dispose();
    throw lastError(module, code);
  }
  view.ballast = ballastFor(size);
  return view;
}

/** The filter of a view that `loadView` made. */
export function filterOf(view: Allocation): ReadonlyFilter {
  const { query, isAllowed } = module;
  const { address } = view;
  const keyRule = KEY_RULES[module.keyRule(address)];
  const queryAt = (key: number, size: number) => query(view.address, key, size) !== 0;
  const isAllowedAt = (key: number, size: number) => isAllowed(view.address, key, size) !== 0;
  const engineInput: EngineInput = {
    open: () => input,
    query: (start, size) => queryAt(inputAddress + start, size),
    isAllowed: (start, size) => isAllowedAt(inputAddress + start, size),
  };

  const mightContain = (key: Uint8Array) => withKey("key", key, queryAt);
  function mightContainMany(keys: Iterable<Uint8Array>): Uint8Array {
    const answers: number[] = [];
    for (const key of checkKeys("keys", keys, keyRule)) {
      answers.push(+withKey("each key", key, queryAt));
    }
    void view.address; // even with no keys, a disposed filter throws
    return new Uint8Array(answers);
  }
  mightContain.input = mightContainMany.input = engineInput; // see Shortcuts

  return {
    kind: readText(module, module.kind(address)),
    keyRule,
    stamp: stampOf(module.generation(address), module.asOf(address)),
    get byteSize() {
      return module.byteSize(view.address);
    },
    mightContain,
    mightContainMany,
    isAllowed: (key) => withKey("key", key, isAllowedAt),
    dispose: () => view.dispose(),
  };
}

export const QUERY_MODULE = { start, fallback: NO_WASM_QUERY };

/** Loads a file of ours. */
export const openView = (bytes: Uint8Array): ReadonlyFilter =>
  filterOf(loadView(bytes, QUERY_MODULE));
