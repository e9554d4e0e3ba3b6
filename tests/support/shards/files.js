// A folder of shards behind a loopback host, and the ways in which a host can spoil it.
import { cpSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { digest } from "../specification.js";

export const manifestOf = (folder) => JSON.parse(readFileSync(join(folder, "manifest.json")));

export function editManifest(folder, changes) {
  const text = JSON.stringify({ ...manifestOf(folder), ...changes });
  writeFileSync(join(folder, "manifest.json"), text);
}

// These three follow docs/internals/format.md, and share no code with the package.
export const hashOf = (key) => digest({ hash: "xxh64" }, key);

export function shardNumber(key, { shardCount }) {
  const upperHalf = new DataView(hashOf(key).buffer).getBigUint64(0, true) >> 32n;
  return Number((upperHalf * BigInt(shardCount)) >> 32n);
}

export const shardName = ({ build }, number) =>
  `${build}/${Math.floor(number / 1000)}/${number}.shard`;

/** The path of a shard of the folder's current build. */
export const shardFile = (folder, number) => join(folder, shardName(manifestOf(folder), number));

function rewrite(path, change) {
  writeFileSync(path, change(readFileSync(path)));
}

/**
 * Each is: the fault, the code that a lookup in shard 0 must reject with, and how to cause it.
 * `other` is a folder with another build, which has as many shards.
 */
export const FAULTS = [
  ["missing", "download-failed", (folder) => rmSync(shardFile(folder, 0))],
  ["empty", "not-a-filter", (folder) => rewrite(shardFile(folder, 0), () => "")],
  ["an error page", "not-a-filter", (folder) => rewrite(shardFile(folder, 0), () => "<html>")],
  ["cut short", "truncated", (folder) => rewrite(shardFile(folder, 0), (b) => b.subarray(0, -1))],
  [
    "damaged",
    "corrupt",
    (folder) => rewrite(shardFile(folder, 0), (bytes) => bytes.map((b, i) => b ^ (i === 200))),
  ],
  [
    "swapped",
    "corrupt",
    (folder) => {
      const [first, second, spare] = [
        shardFile(folder, 0),
        shardFile(folder, 1),
        `${folder}/spare`,
      ];
      renameSync(first, spare);
      renameSync(second, first);
      renameSync(spare, second);
    },
  ],
  ["out of date", "outdated", (folder, other) => cpSync(shardFile(other, 0), shardFile(folder, 0))],
];
