// What the foreign module has beyond the other small ones.
import { checkChoice } from "../../common/checks.js";
import { KEY_RULES } from "../../keys/rules.js";
import type { ReadonlyFilter } from "../../readonly-filter.js";
import { module, type SmallModule } from "./memory.js";
import { resultsOf } from "./outcome.js";
import { start } from "./start.js";
import { filterOf, loadView } from "./view.js";

/** In the order of ForeignFormat in cpp/include/bloomery/foreign_view.hpp. */
const FOREIGN_FORMATS = ["guava", "spark", "go"];
const SOURCE = () => start("bloomery/no-wasm/foreign");

type ShapeField = "version" | "hashCount" | "bitCount" | "setBits";

/** What cpp/wasm/foreign.cpp exports. */
interface ForeignModule extends SmallModule {
  /** Returns an outcome. */
  shape(view: number): number;
}

const formatNumber = (format: unknown) => checkChoice("format", format, FOREIGN_FORMATS);

export const openForeignView = (
  bytes: Uint8Array,
  format: unknown,
  rule: unknown,
): ReadonlyFilter =>
  filterOf(loadView(bytes, SOURCE, formatNumber(format), checkChoice("keyRule", rule, KEY_RULES)));

/** Checks a file and reads its shape. It keeps nothing in the module's memory. */
export function readForeignShape(bytes: Uint8Array, format: unknown): Record<ShapeField, number> {
  const [view] = loadView(bytes, SOURCE, formatNumber(format), 0);
  const outcome = (module as ForeignModule).shape(view.address);
  const [version, hashCount, bitCount, setBits] = resultsOf(module, outcome);
  view.dispose();
  return { version, hashCount, bitCount, setBits };
}
