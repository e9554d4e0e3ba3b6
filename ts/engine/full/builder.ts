import { FilterError } from "../../common/errors.js";
import { Allocation } from "../allocation.js";
import { make, type Arguments } from "./call.js";
import { forEachChunk, forEachPart } from "./chunks.js";
import { engine } from "./core.js";
import { Handle } from "./handle.js";

const destroyer = (reference: number) => () => engine().core.destroyBuilder({ reference });

/** Collects the keys of a static filter in the engine. */
export class Builder extends Allocation {
  constructor(...values: Arguments<"newBuilder">) {
    const reference = make("newBuilder", ...values);
    super(reference, destroyer(reference));
  }

  feed(keys: Iterable<Uint8Array>, isExcluded: boolean): void {
    const builder = { reference: this.address };
    forEachPart(keys, (part) =>
      forEachChunk(part, (address, count) =>
        engine().core.feedChunk(builder, address, count, isExcluded),
      ),
    );
  }

  /** `conflict` makes the error for the excluded key at an index, which is also a member. */
  build(conflict: (index: number) => Error): Handle {
    try {
      return Handle.create("build", this);
    } catch (error) {
      const isConflict = error instanceof FilterError && error.code === "conflicting-key";
      throw isConflict ? conflict(engine().errorValue) : error;
    }
  }
}
