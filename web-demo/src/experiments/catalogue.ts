import { sweepHashCount } from "../chapters/hashes/experiment.js";
import { overload } from "../chapters/overload/experiment.js";
import { measurePatches } from "../chapters/patches/experiment.js";
import { buildFromList } from "../chapters/real/experiment.js";
import { sweepSmallFilters } from "../chapters/step/experiment.js";
import { compareKinds } from "../chapters/smaller/experiment.js";
import type { Experiment } from "./measure.js";

/** Everything that the worker can run. */
export const experiments = {
  sweepHashCount,
  overload,
  sweepSmallFilters,
  compareKinds,
  measurePatches,
  buildFromList,
};

export type Name = keyof typeof experiments;
export type Settings<N extends Name> = Parameters<(typeof experiments)[N]>[0];
export type Result<N extends Name> =
  ReturnType<(typeof experiments)[N]> extends Experiment<infer R> ? R : never;

/** An error has no message if the worker, or a part of it, could not be downloaded. */
export type Reply<R = unknown> =
  { progress: number; partial?: R } | { result: R } | { error: string | undefined };
