import { type FilterKind, type HashScheme, plan as planShape, planByteSize } from "../../index.js";
import { KIND_NAMES, KINDS } from "../../node/kinds.js";
import { DEFAULT_RATE, HASH, RATE, whole } from "../../node/values.js";
import { grouped } from "../../node/wording.js";
import type { Command } from "../command.js";

interface Target {
  capacity: number;
  falsePositiveRate: number;
}

export const plan: Command = {
  name: "plan",
  usage: "--capacity N [--rate P]",
  summary: "Compare the size of every kind of filter, before building one",
  operands: [0, 0],
  options: {
    capacity: { value: "N", help: "how many distinct keys" },
    rate: { value: "P", help: `the false-positive rate (default ${DEFAULT_RATE})` },
    hash: { value: "blake2b|xxh64", help: "show this scheme only" },
  },
  examples: ["bloomery plan --capacity 1e6 --rate 0.1%"],

  run(args) {
    const target: Target = {
      capacity: args.require("capacity", whole(1)),
      falsePositiveRate: args.get("rate", RATE) ?? DEFAULT_RATE,
    };
    const only = args.get("hash", HASH);
    const hashes: HashScheme[] = only ? [only] : ["xxh64", "blake2b"];
    const plans = KIND_NAMES.flatMap((kind) =>
      hashes
        .filter((hash) => hash === (KINDS[kind].hash ?? hash))
        .map((hash) => planOf(kind, hash, target)),
    );
    const rows = plans.map((one) => [
      one.kind,
      one.hash,
      ...(one.problem !== undefined
        ? ["-", "-", one.problem]
        : [grouped(one.byteSize), one.bitsPerKey.toFixed(1), KINDS[one.kind].purpose]),
    ]);
    const heading = ["kind", "hash", "payload bytes", "bits per key", "for"];
    return { report: { fields: { ...target, plans }, rows: [heading, ...rows] } };
  },
};

function planOf(kind: FilterKind, hash: HashScheme, target: Target) {
  try {
    const byteSize = planByteSize(kind, { ...target, hash });
    const shape = kind === "bloom" ? planShape({ ...target, hash }) : undefined;
    return {
      kind,
      hash,
      byteSize,
      bitsPerKey: (byteSize * 8) / target.capacity,
      bitCount: shape?.bitCount,
      hashCount: shape?.hashCount,
      expectedRate: shape?.falsePositiveRate,
    };
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return { kind, hash, problem: error.message } as const;
  }
}
