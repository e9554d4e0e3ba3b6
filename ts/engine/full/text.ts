// One normalized key at a time. A string is encoded straight into the engine's memory.
import { toBytes, type Normalized } from "../../keys/rules.js";
import { encodeKey } from "../../keys/utf8.js";
import { INPUT_BYTES } from "./core.js";
import type { Handle } from "./handle.js";

const fits = (key: Normalized): key is string =>
  typeof key === "string" && 3 * key.length <= INPUT_BYTES;

export function queryKey(handle: Handle, key: Normalized): boolean {
  if (!fits(key)) return handle.query(toBytes(key));
  const { address, engine } = handle.tick();
  return engine.query(address, engine.inputAddress, encodeKey(key, engine.input)) === 1;
}

export function addKey(handle: Handle, key: Normalized): boolean {
  if (!fits(key)) return handle.add(toBytes(key));
  const { address, engine } = handle.tick();
  return handle.finishAdd(engine.add(address, engine.inputAddress, encodeKey(key, engine.input)));
}
