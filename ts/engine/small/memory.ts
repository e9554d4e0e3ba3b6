// The entry's small module, and its memory. All filters share the one instance, because a browser
// grants a page only about a hundred. The module has no allocator, so the layout is decided here.
import { coreError, outOfMemory, unavailable } from "../failure.js";
import { start } from "./start.js";

/** What cpp/wasm/small.hpp exports, and what each module adds. Strings are addresses. */
export interface SmallModule {
  memory: WebAssembly.Memory;
  heapStart(): number;
  errorMessage(): number;
  /** Returns 0, or the code of its error. */
  openView(room: number, file: number, size: number, format?: number, keyRule?: number): number;
  query: (view: number, key: number, size: number) => number;
  kind(view: number): number;
  keyRule(view: number): number;
  byteSize(view: number): number;
  generation(view: number): number;
  asOf(view: number): number;
}

export const INPUT_BYTES = 0x8000;
const PAGE_BYTES = 0x1_0000;
const CACHE_LINE_BYTES = 64;

export let module: SmallModule;
/** These two views are replaced whenever memory grows. The input is for one key. */
export let heap: Uint8Array;
export let input: Uint8Array;
export let inputAddress: number;
/** The start and the end of each block in use, in order. The first is the input. */
const blocks: [number, number][] = [];

function renewViews(): void {
  heap = new Uint8Array(module.memory.buffer);
  input = heap.subarray(inputAddress, inputAddress + INPUT_BYTES);
}

/** Starts the module if need be. `fallback` is the entry to advise where that fails. */
export function startModule(fallback: string): void {
  if (module) return;
  try {
    module = start() as SmallModule;
  } catch (cause) {
    throw unavailable(cause, fallback);
  }
  inputAddress = module.heapStart();
  blocks.push([inputAddress, inputAddress + INPUT_BYTES]);
  renewViews();
}

/**
 * Takes the first gap that fits, from the start of a cache line, and copies `bytes` into it after
 * `skipped` bytes. Returns its address, and a function that frees it.
 */
export function copyIn(bytes: Uint8Array, size: number, skipped: number): [number, () => void] {
  let address: number;
  let end: number;
  let index = 0;
  do {
    address = (blocks[index++][1] | (CACHE_LINE_BYTES - 1)) + 1;
    end = address + skipped + size;
  } while (end > blocks[index]?.[0]);
  if (end > heap.length) {
    try {
      // By an eighth more than is needed, since growing may copy it all.
      module.memory.grow(Math.ceil((end - (7 / 8) * heap.length) / PAGE_BYTES));
    } catch (cause) {
      throw outOfMemory(size, cause);
    }
    renewViews();
  }
  heap.subarray(address + skipped, end).set(bytes);
  const block: [number, number] = [address, end];
  blocks.splice(index, 0, block);
  return [address, () => blocks.splice(blocks.indexOf(block), 1)];
}

export const readText = (address: number): string =>
  String.fromCharCode(...heap.subarray(address, heap.indexOf(0, address)));

export const lastError = (code: number): Error => coreError(code, readText(module.errorMessage()));
