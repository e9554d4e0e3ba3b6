// One text at a time. It is encoded straight into the engine's memory.
import type { EngineInput } from "../../keys/in-place.js";
import { toBytes, type Normalized } from "../../keys/rules.js";
import { encodeInto } from "../../keys/utf8.js";
import { INPUT_BYTES } from "./core.js";
import type { Handle } from "./handle.js";

export function engineInputOf(handle: Handle): EngineInput {
  const { engine } = handle;
  const { _query: query, _isAllowed: isAllowed } = engine.core;
  return {
    open: () => handle.tick().engine.input,
    query: (start, size) => query(handle.address, engine.inputAddress + start, size) === 1,
    isAllowed: (start, size) => isAllowed(handle.address, engine.inputAddress + start, size) === 1,
  };
}

export function addKey(handle: Handle, key: Normalized): boolean {
  if (typeof key !== "string" || 3 * key.length > INPUT_BYTES) return handle.add(toBytes(key));
  const { address, engine } = handle.tick();
  const size = encodeInto(key, engine.input, 0);
  return handle.finishAdd(engine.add(address, engine.inputAddress, size));
}
