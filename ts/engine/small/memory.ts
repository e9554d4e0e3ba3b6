// The entry's small module, and its memory. All filters share the one instance, because a browser
// grants a page only about a hundred.
import { keyLength } from "../../common/checks.js";
import { outOfMemory } from "../failure.js";
import { Blocks, type Block } from "./blocks.js";
import type { HasMemory } from "./outcome.js";
import type { ModuleSource } from "./source.js";

/** What every small module exports. */
export interface SmallModule extends HasMemory {
  heapStart(): number;
  /** Returns an outcome. */
  openView(room: number, file: number, size: number, format?: number, keyRule?: number): number;
  query: (view: number, key: number, size: number) => number;
  isAllowed: (view: number, key: number, size: number) => number;
}

const INPUT_BYTES = 0x8000;
const PAGE_BYTES = 0x1_0000;

export let module: SmallModule;
/** These two views are replaced whenever memory grows. The input is for one key. */
export let heap: Uint8Array;
export let input: Uint8Array;
export let inputAddress: number;
let blocks: Blocks;

function renewViews(): void {
  heap = new Uint8Array(module.memory.buffer);
  input = heap.subarray(inputAddress, inputAddress + INPUT_BYTES);
}

/** Starts the module, unless one is running: every module of an entry can open its views. */
export function startModule(source: ModuleSource): void {
  if (module) return;
  module = source() as SmallModule;
  inputAddress = module.heapStart();
  blocks = new Blocks(inputAddress + INPUT_BYTES);
  renewViews();
}

/** Copies `bytes` into a new block, after `skipped` bytes. Returns its address, and how to free it. */
export function copyIn(bytes: Uint8Array, size: number, skipped: number): [number, () => void] {
  const block = blocks.take(skipped + size, heap.length, (end) => {
    try {
      // By an eighth more than is needed, since growing may copy it all.
      module.memory.grow(Math.ceil((end - (7 / 8) * heap.length) / PAGE_BYTES));
    } catch (cause) {
      throw outOfMemory(size, cause);
    }
    renewViews();
  });
  heap.subarray(block.address + skipped, block.end).set(bytes);
  return [block.address, freeing(block)];
}

/** A function of its own, so that the result does not keep the copied bytes alive. */
const freeing = (block: Block) => () => blocks.free(block);

/** Checks the key that is the argument `name`, and lends `use` a copy, at `start` from the input. */
export function withKey<T>(
  name: string,
  key: Uint8Array,
  use: (start: number, size: number) => T,
): T {
  const size = keyLength(name, key);
  if (size <= INPUT_BYTES) {
    input.set(key);
    return use(0, size);
  }
  const [address, free] = copyIn(key, size, 0);
  try {
    return use(address - inputAddress, size);
  } finally {
    free();
  }
}
