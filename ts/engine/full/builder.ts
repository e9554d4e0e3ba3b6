import { FilterError } from "../../common/errors.js";
import { Allocation } from "../allocation.js";
import { make, type Arguments } from "./call.js";
import { forEachChunk, forEachPart } from "./chunks.js";
import { engine } from "./core.js";
import { Handle } from "./handle.js";

/** In the order of feedChunk in cpp/wasm/full/bindings.cpp. */
const LISTS = ["keys", "exclude", "allow"] as const;

const destroyer = (reference: number) => () => engine().core.destroyBuilder({ reference });

export type BuilderKind = "newStaticBuilder" | "newPatchableBuilder";

/** Collects the keys of a static or a patchable filter in the engine. */
export class Builder extends Allocation {
  constructor(kind: BuilderKind, ...values: Arguments<BuilderKind>) {
    const reference = make(kind, ...values);
    super(reference, destroyer(reference));
  }

  feed(keys: Iterable<Uint8Array>, list: (typeof LISTS)[number]): void {
    const builder = { reference: this.address };
    forEachPart(keys, (part) =>
      forEachChunk(part, (address, count) =>
        engine().core.feedChunk(builder, address, count, LISTS.indexOf(list)),
      ),
    );
  }

  /** `conflict` makes the error for a member that is also at an index of `exclude` and `allow`. */
  build(conflict: (index: number) => Error): Handle {
    try {
      return Handle.create("build", this);
    } catch (error) {
      const isConflict = error instanceof FilterError && error.code === "conflicting-key";
      throw isConflict ? conflict(engine().errorValue) : error;
    }
  }
}
