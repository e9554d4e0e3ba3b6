import { byteLength } from "../../common/checks.js";
import { stampOf } from "../../common/stamp.js";
import { checkKeys } from "../../keys/check-keys.js";
import { KEY_RULES } from "../../keys/rules.js";
import type { ReadonlyFilter } from "../../readonly-filter.js";
import { Allocation, ballastFor } from "../allocation.js";
import { copyIn, input, inputAddress, module, startModule, withKey } from "./memory.js";
import { readText, resultsOf } from "./outcome.js";
import { NO_WASM_QUERY, type ModuleSource } from "./source.js";
import { start } from "./start.js";

/** As kViewBytes in cpp/wasm/small.hpp. */
const VIEW_BYTES = 192;

/**
 * Copies a file into the small module, and checks it. Returns its view, and the results of
 * `openView`. Only the foreign module takes the last two, since its files record neither.
 */
export function loadView(
  bytes: Uint8Array,
  source: ModuleSource,
  format?: number,
  rule?: number,
): [Allocation, number[]] {
  const size = byteLength("bytes", bytes);
  startModule(source);
  const view = new Allocation(...copyIn(bytes, size, VIEW_BYTES));
  try {
    const outcome = module.openView(view.address, view.address + VIEW_BYTES, size, format, rule);
    view.ballast = ballastFor(size);
    return [view, resultsOf(module, outcome)];
  } catch (error) {
    view.dispose();
    throw error;
  }
}

/** The filter of a view that `loadView` made. */
export function filterOf([view, results]: [Allocation, number[]]): ReadonlyFilter {
  const [kind, rule, byteSize, generation, asOf] = results;
  const { query, isAllowed } = module;
  const keyRule = KEY_RULES[rule];
  const queryAt = (start: number, size: number) =>
    query(view.address, inputAddress + start, size) !== 0;
  const isAllowedAt = (start: number, size: number) =>
    isAllowed(view.address, inputAddress + start, size) !== 0;

  const mightContain = (key: Uint8Array) => withKey("key", key, queryAt);
  function mightContainMany(keys: Iterable<Uint8Array>): Uint8Array {
    const answers: number[] = [];
    for (const key of checkKeys("keys", keys, keyRule)) {
      answers.push(+withKey("each key", key, queryAt));
    }
    void view.address; // even with no keys, a disposed filter throws
    return new Uint8Array(answers);
  }
  const engineInput = { open: () => input, query: queryAt, isAllowed: isAllowedAt };
  mightContain.input = mightContainMany.input = engineInput; // see Shortcuts

  return {
    kind: readText(module, kind),
    keyRule,
    stamp: stampOf(generation, asOf),
    get byteSize() {
      void view.address; // a disposed filter throws
      return byteSize;
    },
    mightContain,
    mightContainMany,
    isAllowed: (key) => withKey("key", key, isAllowedAt),
    dispose: () => view.dispose(),
  };
}

export const QUERY_MODULE: ModuleSource = () => start(NO_WASM_QUERY);

/** Loads a file of ours. */
export const openView = (bytes: Uint8Array): ReadonlyFilter =>
  filterOf(loadView(bytes, QUERY_MODULE));
