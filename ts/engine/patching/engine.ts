// The engine of `openRemoteFilter` in bloomery/query. Its module has all of the query module, and also
// applies patches. So a page downloads one of the two, unless it also loads files in another way.
import type { ReadonlyFilter } from "../../readonly-filter.js";
import { outOfMemory } from "../failure.js";
import { resultsOf, type HasMemory } from "../small/outcome.js";
import { filterOf, loadView } from "../small/view.js";
import { start } from "./start.js";

/** What cpp/wasm/patching.cpp exports. */
interface PatchingModule extends HasMemory {
  /** Returns 0 if there is no room. */
  allocate(size: number): number;
  /** Returns an outcome. */
  decodePatch(file: number, fileSize: number, patch: number, patchSize: number): number;
}

const deserialize = (file: Uint8Array): ReadonlyFilter => filterOf(loadView(file, start));

/** Each call has an instance of its own, so that its memory is given back afterwards. */
function applyPatch(file: Uint8Array, patch: Uint8Array): Uint8Array {
  const module = start() as PatchingModule;
  const bytesAt = (address: number, size: number) =>
    new Uint8Array(module.memory.buffer, address, size);
  function copyIn(bytes: Uint8Array): [number, number] {
    const address = module.allocate(bytes.length);
    if (!address) throw outOfMemory(bytes.length);
    bytesAt(address, bytes.length).set(bytes);
    return [address, bytes.length];
  }
  const [address, size] = resultsOf(module, module.decodePatch(...copyIn(file), ...copyIn(patch)));
  return bytesAt(address, size).slice();
}

export const patchingEngine = { deserialize, applyPatch };
