// The engine of `openRemoteFilter` in bloomery/query. Its module has all of the query module, and also
// applies patches. So a page downloads one of the two, unless it also loads files in another way.
import type { ReadonlyFilter } from "../../readonly-filter.js";
import { outOfMemory } from "../failure.js";
import { lastError, type ModuleErrors } from "../small/errors.js";
import { instantiate, NO_WASM_QUERY } from "../small/source.js";
import { filterOf, loadView } from "../small/view.js";
import { start } from "./start.js";

/** What cpp/wasm/patching.cpp exports. */
interface PatchingModule extends ModuleErrors {
  /** Returns 0 if there is no room. */
  allocate(size: number): number;
  /** Returns 0, or the code of its error. */
  apply(file: number, fileSize: number, patch: number, patchSize: number): number;
  resultAddress(): number;
  resultSize(): number;
}

const SOURCE = { start, fallback: NO_WASM_QUERY };

const deserialize = (file: Uint8Array): ReadonlyFilter => filterOf(loadView(file, SOURCE));

/** Each call has an instance of its own, so that its memory is given back afterwards. */
function applyPatch(file: Uint8Array, patch: Uint8Array): Uint8Array {
  const module = instantiate(SOURCE) as PatchingModule;
  const bytesAt = (address: number, size: number) =>
    new Uint8Array(module.memory.buffer, address, size);
  function copyIn(bytes: Uint8Array): [number, number] {
    const address = module.allocate(bytes.length);
    if (!address) throw outOfMemory(bytes.length);
    bytesAt(address, bytes.length).set(bytes);
    return [address, bytes.length];
  }
  const code = module.apply(...copyIn(file), ...copyIn(patch));
  if (code) throw lastError(module, code);
  return bytesAt(module.resultAddress(), module.resultSize()).slice();
}

export const patchingEngine = { deserialize, applyPatch };
