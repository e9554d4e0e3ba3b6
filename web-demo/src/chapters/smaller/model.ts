// A toy Ribbon filter: one XOR equation for each key, solved by Gaussian elimination.
import { BloomFilter, utf8 } from "bloomery";
import { range } from "../../sample.js";

export const SLOT_COUNT = 6;
export const SLOT_BITS = 3;
/** Their equations are independent, so they have one solution, in which no slot is free. */
export const MEMBERS = ["grape", "fig", "peach", "oat", "pea", "apple"];

/** The slots that a key may use, counted from its first: a band of three. */
const PATTERNS = [
  [0, 1],
  [0, 2],
  [0, 1, 2],
];
const STARTS = SLOT_COUNT - 2;

/** "The XOR of these slots is this fingerprint." The slots are in ascending order. */
export interface Equation {
  /** The key whose equation this is, or the keys whose equations were combined into it. */
  keys: string[];
  slots: number[];
  fingerprint: number;
}

let hasher: BloomFilter | undefined;

/** A key's slots and fingerprint, from the package's XXH64 hash of it. */
export function equationOf(key: string): Equation {
  hasher ??= new BloomFilter({ bitCount: 64, hashCount: 1, hash: "xxh64" });
  const [start, pattern, fingerprint] = hasher.digest(utf8(key));
  return {
    keys: [key],
    slots: PATTERNS[pattern % PATTERNS.length].map((offset) => (start % STARTS) + offset),
    fingerprint: fingerprint % 2 ** SLOT_BITS,
  };
}

export const xorOf = (slots: number[], values: number[]) =>
  slots.reduce((sum, slot) => sum ^ values[slot], 0);

export const holds = ({ slots, fingerprint }: Equation, values: number[]) =>
  xorOf(slots, values) === fingerprint;

export const nameOf = ({ keys }: Equation) => keys.join(" ⊕\u00a0");

export const binary = (value: number) => value.toString(2).padStart(SLOT_BITS, "0");

/** The equations and the slots after one step of the solution. An unsolved slot has no value. */
export interface Step {
  rows: Equation[];
  values: number[];
  /** The row that the step changed or solved, and the slot that it removed or filled. */
  move?: { row: number; slot: number; addedRow?: number };
}

/** Under XOR, what is in both cancels out. */
const inOneOnly = <T>(a: T[], b: T[]) =>
  [...a, ...b].filter((item) => a.includes(item) !== b.includes(item));

function combine(a: Equation, b: Equation): Equation {
  return {
    keys: inOneOnly(a.keys, b.keys),
    slots: inOneOnly(a.slots, b.slots).sort((one, other) => one - other),
    fingerprint: a.fingerprint ^ b.fingerprint,
  };
}

/** Every step, from the members' own equations to the filled slots, and back to those equations. */
export function solve(): Step[] {
  let rows = MEMBERS.map(equationOf);
  let values: number[] = [];
  const steps: Step[] = [{ rows, values }];
  const firstRowAt = (slot: number) => rows.findIndex(({ slots }) => slots[0] === slot);

  // Elimination: make each row start at a slot of its own.
  for (let row = 0; row < rows.length; row++) {
    while (firstRowAt(rows[row].slots[0]) < row) {
      const [slot] = rows[row].slots;
      const addedRow = firstRowAt(slot);
      rows = rows.with(row, combine(rows[row], rows[addedRow]));
      steps.push({ rows, values, move: { row, slot, addedRow } });
    }
  }
  // Back substitution: from the right, each row has one unknown slot left.
  for (const slot of range(SLOT_COUNT).reverse()) {
    const row = firstRowAt(slot);
    values = [...values];
    values[slot] = rows[row].fingerprint ^ xorOf(rows[row].slots.slice(1), values);
    steps.push({ rows, values, move: { row, slot } });
  }
  return [...steps, { rows: steps[0].rows, values }];
}

/** The slots after changing the equation's first slot so that the equation holds. */
export function force({ slots, fingerprint }: Equation, values: number[]): number[] {
  return values.with(slots[0], fingerprint ^ xorOf(slots.slice(1), values));
}
