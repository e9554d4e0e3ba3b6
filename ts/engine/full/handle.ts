import { keyLength } from "../../checks.js";
import { encodeInto, utf8 } from "../../keys/utf8.js";
import { Allocation, ballastFor } from "../allocation.js";
import { call, make, type Arguments, type Factory } from "./call.js";
import { forEachChunk, forEachPart, type Part } from "./chunks.js";
import { engine, type Core } from "./core.js";

/** After how many new keys the collector is told of any growth. */
const NOTE_SIZE_EVERY = 4096;

/** Below this much in other live filters, the dropped ones are not worth a collection. */
const LIGHT_BYTES = 0x100_0000;
let liveBytes = 0;

const destroyer = (reference: number, size: { bytes: number }) => () => {
  liveBytes -= size.bytes;
  engine().core.destroy({ reference });
};

/** One filter in the engine, and the calls that pass keys to it. It never reaches the user. */
export class Handle extends Allocation {
  readonly #engine = engine();
  readonly #size: { bytes: number };
  #added = 0;
  readonly description: ReturnType<Core["describe"]>;
  /** A rotating filter's clock. It is the user's code. */
  clock: (() => number) | undefined;

  static create<Name extends Factory>(name: Name, ...values: Arguments<Name>): Handle {
    return new Handle(make(name, ...values));
  }

  private constructor(address: number) {
    const size = { bytes: 0 };
    super(address, destroyer(address, size));
    this.#size = size;
    this.description = call("describe", this);
    this.description.salt = this.description.salt.slice();
    this.#noteSize();
  }

  /** Tells a filter that has a clock the time. Every use that depends on it must begin here. */
  tick(): this {
    if (this.clock) {
      const time = this.clock();
      this.#engine.core._advanceTo(this.address, time);
    }
    return this;
  }

  // The calls for one key allocate nothing, unless the key is too long for the engine's input.

  query(key: Uint8Array): boolean {
    return this.#withKey(this.#engine.query, key) === 1;
  }

  queryText(text: string): boolean {
    return this.#withText(this.#engine.query, text) === 1;
  }

  add(key: Uint8Array): boolean {
    return this.#finishAdd(this.#withKey(this.#engine.add, key));
  }

  addText(text: string): boolean {
    return this.#finishAdd(this.#withText(this.#engine.add, text));
  }

  removeKnownMember(key: Uint8Array): void {
    if (!this.#withKey(this.#engine.core._removeKnownMember, key)) this.#engine.settle();
  }

  queryMany(keys: Iterable<Uint8Array>): Uint8Array<ArrayBuffer> {
    const parts: Uint8Array<ArrayBuffer>[] = [];
    let total = 0;
    forEachPart(keys, (part) => {
      parts.push(this.queryPart(part));
      total += part.count;
    });
    if (parts.length === 1) return parts[0];
    const all = new Uint8Array(total);
    for (const part of parts.reverse()) all.set(part, (total -= part.length));
    return all;
  }

  queryPart(part: Part): Uint8Array<ArrayBuffer> {
    const filter = { reference: this.tick().address };
    const answers = new Uint8Array(part.count);
    forEachChunk(part, (address, count, first) => {
      this.#engine.core.queryChunk(filter, address, count);
      answers.set(this.#engine.answers.subarray(0, count), first);
    });
    return answers;
  }

  addMany(keys: Iterable<Uint8Array>): void {
    forEachPart(keys, (part) => this.addPart(part));
  }

  /** Adds all of its keys, or none. */
  addPart(part: Part): void {
    const { core } = this.#engine;
    const filter = { reference: this.tick().address };
    let isWhole = false;
    core.beginBatch(filter, part.count);
    try {
      forEachChunk(part, (address, count) => core.addChunk(filter, address, count));
      isWhole = true;
    } finally {
      core.endBatch(filter, isWhole);
    }
    this.#noteSize();
  }

  #noteSize(): void {
    const bytes = this.#engine.core.byteSize({ reference: this.address });
    if (bytes === this.#size.bytes) return;
    const others = liveBytes - this.#size.bytes;
    liveBytes = others + (this.#size.bytes = bytes);
    if (others > LIGHT_BYTES) this.ballast = ballastFor(bytes);
  }

  #withKey(use: Core["_query"], key: Uint8Array): number {
    const filter = this.tick().address;
    const size = keyLength("key", key);
    const { input, inputAddress } = this.#engine;
    if (size > input.length) return withLongKey(use, filter, key, size);
    input.set(key);
    return use(filter, inputAddress, size);
  }

  #withText(use: Core["_query"], text: string): number {
    if (3 * text.length > this.#engine.input.length) return this.#withKey(use, utf8(text));
    const filter = this.tick().address;
    const { input, inputAddress } = this.#engine;
    return use(filter, inputAddress, encodeInto(text, input, 0));
  }

  /** `result` is as cpp/wasm/full/per_key.cpp describes it. */
  #finishAdd(result: number): boolean {
    if (result > 1) this.#engine.settle();
    if ((this.#added += result & 1) === NOTE_SIZE_EVERY) {
      this.#added = 0;
      this.#noteSize();
    }
    return (result & 1) === 1;
  }
}

function withLongKey(use: Core["_query"], filter: number, key: Uint8Array, size: number): number {
  const running = engine();
  return running.withRoom(size, (address) => {
    running.bytesAt(address, size).set(key);
    return use(filter, address, size);
  });
}
