// What the foreign module has beyond the other small ones.
import { checkBytes, checkChoice } from "../../common/checks.js";
import { KEY_RULES } from "../../keys/rules.js";
import { copyIn, lastError, module, startModule, type SmallModule } from "./memory.js";
import { openView, VIEW_BYTES, type View } from "./view.js";

/** In the order of ForeignFormat in cpp/include/bloomery/foreign_view.hpp. */
const FOREIGN_FORMATS = ["guava", "spark", "go"];
const FALLBACK = "bloomery/no-wasm/foreign";

type ShapeField = "version" | "hashCount" | "bitCount" | "setBits";
/** What cpp/wasm/foreign.cpp exports. */
type ForeignModule = SmallModule & Record<ShapeField, (view: number) => number>;

const formatNumber = (format: unknown) => checkChoice("format", format, FOREIGN_FORMATS);

export const openForeignView = (bytes: Uint8Array, format: unknown, keyRule: unknown): View =>
  openView(bytes, FALLBACK, formatNumber(format), checkChoice("keyRule", keyRule, KEY_RULES));

/** Checks a file and reads its shape. It keeps nothing in the module's memory. */
export function readForeignShape(bytes: Uint8Array, format: unknown): Record<ShapeField, number> {
  const number = formatNumber(format);
  const { length } = checkBytes("bytes", bytes);
  startModule(FALLBACK);
  const [view, free] = copyIn(bytes, length, VIEW_BYTES);
  free(); // nothing is allocated before the last of these calls
  const code = module.openView(view, view + VIEW_BYTES, length, number);
  if (code) throw lastError(code);
  const { version, hashCount, bitCount, setBits } = module as ForeignModule;
  return {
    version: version(view),
    hashCount: hashCount(view),
    bitCount: bitCount(view),
    setBits: setBits(view),
  };
}
