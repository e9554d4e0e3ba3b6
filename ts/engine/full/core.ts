// The running engine. No caller's code may run between a copy into its memory and the call that
// reads the copy: that code could use a filter too.
import { coreError, outOfMemory, unavailable } from "../failure.js";
import { start } from "./start.js";

/** What cpp/wasm/full/ exports, as the compiler describes it. */
export type Core = ReturnType<typeof start>;

export class Engine {
  readonly core: Core;
  // The two hottest calls once more: looking them up on the core, a large object, is slow.
  readonly query: Core["_query"];
  readonly add: Core["_add"];
  // Views of cpp/wasm/full/exchange.cpp. Keep none of them across a call.
  declare input: Uint8Array;
  declare inputAddress: number;
  declare offsets: Uint32Array;
  declare answers: Uint8Array;
  #pages = 0;
  /** The first value of the last error. */
  errorValue = 0;

  constructor() {
    try {
      this.core = start();
      if (!this.core.checkSimd()) throw new Error("its SIMD gave a wrong answer");
    } catch (cause) {
      throw unavailable(cause, "bloomery/no-wasm");
    }
    this.query = this.core._query;
    this.add = this.core._add;
    this.settle();
  }

  /** Follows every call that can fail or allocate: it renews the views, and throws the error. */
  settle(): void {
    const { core } = this;
    const pages = core._memoryPages();
    if (pages !== this.#pages) {
      const { input, offsets, answers } = core.exchange();
      this.#pages = pages;
      this.input = input;
      this.inputAddress = input.byteOffset;
      this.offsets = new Uint32Array(offsets.buffer, offsets.byteOffset, offsets.length / 4);
      this.answers = answers;
    }
    if (core._hasFailed()) {
      const { code, message, subject, first, second } = core.takeError();
      const values = [(this.errorValue = first), second];
      const fill = (mark: string) => (mark === "$" ? subject : `${values.shift()}`);
      throw coreError(code, message.replace(/[%$]/g, fill));
    }
  }

  /** A view of exactly these bytes, so that an input which has grown cannot overrun them. */
  bytesAt(address: number, size: number): Uint8Array {
    return new Uint8Array(this.input.buffer, address, size);
  }

  /** Lends `use` room for `size` bytes of input, and frees what its calls leave behind. */
  withRoom<T>(size: number, use: (address: number) => T): T {
    try {
      if (size <= this.input.length) return use(this.inputAddress);
      const address = this.core.reserveInput(size);
      this.settle();
      return use(address);
    } finally {
      this.core.release();
    }
  }
}

let running: Engine | undefined;

/** The first call starts it. */
export const engine = (): Engine => (running ??= new Engine());

export function copyOut(view: Uint8Array): Uint8Array<ArrayBuffer> {
  try {
    return view.slice();
  } catch (cause) {
    throw outOfMemory(view.length, cause);
  }
}
