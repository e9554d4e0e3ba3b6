// The options that date a file.
import type { Stamp } from "../index.js";
import type { Options, OptionTable } from "./options.js";
import type { Reporter } from "./reporter.js";
import { TIME, whole } from "./values.js";
import { time } from "./wording.js";

/** Below this, a time is likelier to be seconds from `date +%s` than a day in the 1970s. */
const LIKELY_SECONDS = 1e11;

export const STAMP_OPTIONS: OptionTable = {
  generation: { value: "N", help: "a number that rises with each release of the list" },
  "as-of": { value: "TIME", help: 'the list is complete up to this: ISO time, epoch ms or "now"' },
};

/** The stamp's fields that were given. Call it before any input is read, for the sake of "now". */
export function stampOf(options: Options, reporter: Reporter): Stamp {
  const [generation, asOf] = [options.get("generation", whole(0)), options.get("as-of", TIME)];
  if (asOf !== undefined && asOf > Date.now()) {
    reporter.warn(
      `--as-of ${time(asOf)} is in the future, so the file will vouch for keys that it lacks.`,
    );
  }
  if (asOf !== undefined && asOf < LIKELY_SECONDS) {
    reporter.warn(`--as-of is ${time(asOf)}: a number counts milliseconds, not seconds.`);
  }
  return { ...(generation !== undefined && { generation }), ...(asOf !== undefined && { asOf }) };
}
