// What the rest of the page gets when it imports "bloomery" (see `switchableEngine` in
// vite.config.js): the main entry, or "bloomery/no-wasm" where WebAssembly does not start.
import * as wasm from "bloomery";
import { onDemand } from "./on-demand.js";

export let {
  applyPatch,
  asText,
  BlockedBloomFilter,
  BloomFilter,
  CountingBloomFilter,
  createPatch,
  deserialize,
  expectedFalsePositiveRate,
  fetchFilter,
  FilterError,
  KeyBatch,
  PatchableFilter,
  plan,
  planByteSize,
  Prefilter,
  RotatingBloomFilter,
  ScalableBloomFilter,
  StaticFilter,
  textKey,
  utf8,
} = wasm;

export let usesWasm = true;

/** Call it before any filter is made. If it rejects, every filter throws `engine-unavailable`. */
export async function startEngine(): Promise<void> {
  try {
    plan({ capacity: 1, falsePositiveRate: 0.5 });
  } catch (error) {
    if (!(error instanceof FilterError && error.code === "engine-unavailable")) throw error;
    usesWasm = false;
    ({
      applyPatch,
      asText,
      BlockedBloomFilter,
      BloomFilter,
      CountingBloomFilter,
      createPatch,
      deserialize,
      expectedFalsePositiveRate,
      fetchFilter,
      FilterError,
      KeyBatch,
      PatchableFilter,
      plan,
      planByteSize,
      Prefilter,
      RotatingBloomFilter,
      ScalableBloomFilter,
      StaticFilter,
      textKey,
      utf8,
    } = await onDemand(import("bloomery/no-wasm")));
  }
}
