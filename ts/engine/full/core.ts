// The running engine. No caller's code may run between a copy into its memory and the call that
// reads the copy: that code could use a filter too.
import { coreError, unavailable } from "../failure.js";
import { start } from "./start.js";

/** What cpp/wasm/full/ exports, as the compiler describes it. */
export type Core = Omit<ReturnType<typeof start>, "HEAPU8">;

/** Bytes in the engine's memory. */
export type Span = Parameters<Core["deserialize"]>[0];

/** The size of `input` in cpp/wasm/full/exchange.cpp. */
export const INPUT_BYTES = 0x2_0000;

/** The engine's names and messages are ASCII. */
export const textOf = (bytes: Uint8Array): string => String.fromCharCode(...bytes);

export class Engine {
  readonly core: Core & { HEAPU8: Uint8Array };
  // The two hottest calls once more: looking them up on the core, a large object, is slow.
  readonly query: Core["_query"];
  readonly add: Core["_add"];
  // Views of cpp/wasm/full/exchange.cpp. Keep none of them across a call.
  declare input: Uint8Array;
  declare inputAddress: number;
  declare offsets: Uint32Array;
  declare answers: Uint8Array;
  #heap!: Uint8Array;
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
    if (this.#heap !== core.HEAPU8) {
      const { input, offsets, answers } = core.exchange();
      this.#heap = core.HEAPU8;
      this.input = this.bytesAt(input);
      this.inputAddress = input.address;
      this.offsets = new Uint32Array(this.#heap.buffer, offsets.address, offsets.size / 4);
      this.answers = this.bytesAt(answers);
    }
    if (core._hasFailed()) {
      const { code, message, subject, first, second } = core.takeError();
      this.errorValue = first;
      const [text, name] = [message, subject].map((span) => textOf(this.bytesAt(span)));
      throw coreError(code, text, name, [first, second]);
    }
  }

  /** A view of exactly these bytes, so that an input which has grown cannot overrun them. */
  bytesAt({ address, size }: Span): Uint8Array {
    return this.#heap.subarray(address, address + size);
  }

  /** Lends `use` room for `size` bytes of input, and frees what its calls leave behind. */
  withRoom<T>(size: number, use: (address: number) => T): T {
    try {
      if (size <= INPUT_BYTES) return use(this.inputAddress);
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
