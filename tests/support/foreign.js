// The real files of tests/fixtures/foreign and tests/fixtures/parquet, with their keys.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "../../scripts/process.js";

const FOLDER = join(root, "tests/fixtures/foreign");
const PARQUET = join(root, "tests/fixtures/parquet");

/** A part is a list, a series of numbered strings, or a series of integers that wraps around. */
function expand({ list, prefix, from, suffix, start, step, bits, count }) {
  const integer = (i) => BigInt.asIntN(bits, BigInt(start) + BigInt(i) * BigInt(step));
  const keyAt = (i) => (bits ? String(integer(i)) : `${prefix}${from + i}${suffix}`);
  return list ?? Array.from({ length: count }, (_, i) => keyAt(i));
}

/** How the producer made bytes of a key, as `--key-type` names it. */
function keyTypeOf({ format, keyType, prehash, byteOrder }) {
  if (prehash) return `${prehash}-${keyType}`;
  if (byteOrder === "big") return `${keyType}-be`;
  return format === "spark" && keyType === "int32" ? "int64" : keyType;
}

export function foreignFile(name, folder = FOLDER) {
  const about = JSON.parse(readFileSync(join(folder, `${name}.json`), "utf8"));
  const path = join(folder, about.file);
  return {
    ...about,
    name,
    path,
    bytes: new Uint8Array(readFileSync(path)),
    keyType: keyTypeOf(about),
    members: about.members.flatMap(expand),
    outsiders: about.outsiders.flatMap(expand),
  };
}

export const FOREIGN_FILES = readdirSync(FOLDER)
  .filter((name) => name.endsWith(".bin"))
  .map((name) => foreignFile(name.replace(/\.bin$/, "")));

export const PARQUET_FILES = readdirSync(PARQUET)
  .filter((name) => name.endsWith(".parquet"))
  .map((name) => foreignFile(name.replace(/\.parquet$/, ""), PARQUET));
