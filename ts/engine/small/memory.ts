// The entry's small module, and its memory. All filters share the one instance, because a browser
// grants a page only about a hundred. The module has no allocator, so the layout is decided here.
import { coreError, outOfMemory, unavailable } from "../failure.js";
import { start } from "./start.js";

/** What cpp/wasm/small.hpp exports, and what each module adds. Strings are addresses. */
export interface SmallModule {
  memory: WebAssembly.Memory;
  heapStart(): number;
  errorCode(): number;
  errorMessage(): number;
  errorSubject(): number;
  errorValue(index: number): number;
  openView(room: number, file: number, size: number): number;
  query: (view: number, key: number, size: number) => number;
  kind(view: number): number;
  keyRule(view: number): number;
  byteSize(view: number): number;
  generation(view: number): number;
  asOf(view: number): number;
}

export const INPUT_BYTES = 0x8000;
const PAGE_BYTES = 0x1_0000;
const MAX_MEMORY_BYTES = 0x7fff_0000;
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

/** The first gap that fits, from the start of a cache line. */
export function allocate(size: number): number {
  let address: number;
  let index = 0;
  do {
    address = Math.ceil(blocks[index++][1] / CACHE_LINE_BYTES) * CACHE_LINE_BYTES;
  } while (address + size > blocks[index]?.[0]);
  const end = address + size;
  if (end > heap.length) {
    try {
      // By an eighth at least, since growing may copy it all.
      const wanted = Math.max(end, Math.min(1.125 * heap.length, MAX_MEMORY_BYTES));
      if (end <= MAX_MEMORY_BYTES)
        module.memory.grow(Math.ceil((wanted - heap.length) / PAGE_BYTES));
    } catch {
      // Reported below.
    }
    renewViews();
    if (end > heap.length) throw outOfMemory(size);
  }
  blocks.splice(index, 0, [address, end]);
  return address;
}

export function free(address: number): void {
  blocks.splice(
    blocks.findIndex((block) => block[0] === address),
    1,
  );
}

/** A new block that has a copy of `bytes` after its first `skipped` bytes. */
export function copyIn(bytes: Uint8Array, size: number, skipped: number): number {
  const address = allocate(skipped + size);
  heap.subarray(address + skipped, address + skipped + size).set(bytes);
  return address;
}

export const readText = (address: number): string =>
  String.fromCharCode(...heap.subarray(address, heap.indexOf(0, address)));

export const lastError = (): Error =>
  coreError(
    module.errorCode(),
    readText(module.errorMessage()),
    readText(module.errorSubject()),
    module.errorValue(0),
    module.errorValue(1),
  );
