// Files and patches made by hand from docs/internals/format.md, without the core.
import { blake2b } from "@noble/hashes/blake2.js";

const FILTER_MAGIC = [0x89, 0x42, 0x4c, 0x4d, 0x0d, 0x0a, 0x1a, 0x0a];
const PATCH_MAGIC = FILTER_MAGIC.with(3, 0x50);

export function u64(value) {
  return [...new Uint8Array(BigUint64Array.of(BigInt(value)).buffer)];
}
export const f64 = (value) => [...new Uint8Array(Float64Array.of(value).buffer)];
export const zeros = (count) => new Array(count).fill(0);
export const checksumOf = (file) => [...file.subarray(-32)];

/** The content, an array of bytes, with a right checksum after it. */
export const seal = (content) =>
  Uint8Array.from([...content, ...blake2b(Uint8Array.from(content), { dkLen: 32 })]);

/** A copy of a file or patch with `bytes` at `offset`, under a right checksum. */
export function edit(file, offset, bytes) {
  const content = file.slice(0, -32);
  content.set(bytes, offset);
  return seal(content);
}

/** In a body, a number is a field of 8 bytes and an array is bare bytes. */
const flatten = (body) => body.flatMap((part) => (Array.isArray(part) ? part : u64(part)));

export function handMadeFile({ kind, scheme = 2, capacity = 0, rate = 0 }, ...body) {
  const bytes = flatten(body);
  const length = 80 + bytes.length + 32;
  const start = [...FILTER_MAGIC, 1, 0, kind, scheme, 0, 0, 0, 0];
  return seal(flatten([start, length, zeros(16), 0, 0, capacity, f64(rate), 0, bytes]));
}

export function handMadePatch({ mode, from, to, resultLength = to.length }, body) {
  const start = [...PATCH_MAGIC, 1, 0, mode, ...zeros(5)];
  const length = 96 + body.length + 32;
  return seal(flatten([start, length, checksumOf(from), checksumOf(to), resultLength, body]));
}
