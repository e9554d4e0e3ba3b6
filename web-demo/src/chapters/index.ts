import { bytes } from "./bytes/chapter.js";
import { costs } from "./costs/chapter.js";
import { deletion } from "./deletion/chapter.js";
import { hashes } from "./hashes/chapter.js";
import { overload } from "./overload/chapter.js";
import { patches } from "./patches/chapter.js";
import { play } from "./play/chapter.js";
import { real } from "./real/chapter.js";
import { sizing } from "./sizing/chapter.js";
import { smaller } from "./smaller/chapter.js";
import { source } from "./source/chapter.js";
import { step } from "./step/chapter.js";
import { writers } from "./writers/chapter.js";

/** In reading order. */
export const chapters = [
  play,
  source,
  hashes,
  overload,
  step,
  deletion,
  writers,
  bytes,
  smaller,
  patches,
  sizing,
  real,
  costs,
];
