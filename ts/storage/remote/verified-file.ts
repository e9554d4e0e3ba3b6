import { FilterError } from "../../common/errors.js";
import { checksumOf, type Release } from "../../formats/published-manifest.js";
import type { ReadonlyFilter } from "../../readonly-filter.js";
import type { Engine } from "./engine.js";

/** A published file that has passed every check. */
export interface VerifiedFile<F> {
  release: Release;
  /** The base of the next patch. `filter` cannot serve as that: its users may change it. */
  file: Uint8Array;
  filter: F;
}

/** Loads `file`, provided that it is intact and is the very file that `release` describes. */
export function verify<F extends ReadonlyFilter>(
  engine: Engine<F>,
  file: Uint8Array,
  release: Release,
): VerifiedFile<F> {
  const filter = engine.deserialize(file);
  const { generation, asOf } = filter.stamp;
  const found = { checksum: checksumOf(file), size: file.length, generation, asOf };
  for (const field of ["checksum", "size", "generation", "asOf"] as const) {
    if (found[field] === release[field]) continue;
    filter.dispose();
    throw new FilterError(
      "corrupt",
      `the file is not the one in the manifest: its ${field} is ${found[field] ?? "missing"}, not ${release[field] ?? "missing"}`,
    );
  }
  return { release, file, filter };
}
