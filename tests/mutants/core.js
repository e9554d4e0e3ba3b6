// Faults in the filters themselves. index.js describes the rows.
// prettier-ignore
export default [
  ["start and step change places", "cpp/src/schemes/blake2b.hpp", "at_(digest.low), step_(digest.high | 1)", "at_(digest.high), step_(digest.low | 1)", "node/api/vectors"],
  ["the step may be even", "cpp/src/schemes/blake2b.hpp", "step_(digest.high | 1)", "step_(digest.high)", "node/api/vectors"],
  ["xxh64 gets another multiplier", "cpp/src/schemes/xxh64.hpp", "0xf1357aea2e62a9c5", "0xf1357aea2e62a9cd", "node/api/frozen-files"],
  ["BLAKE2b ignores half the salt", "cpp/src/schemes/blake2b_hash.cpp", "state[5] ^= load<uint64_t>(salt.data() + 8);", "", "node/api/hashing"],
  ["a batch query skips a probe", "cpp/src/bit_array.cpp", "testAll(probes, count - 2, bits)", "testAll(probes, std::max<uint64_t>(count - 3, 1), bits)", "node/api/batches node/api/bloom node/api/vectors"],
  ["hashCount may exceed bitCount", "cpp/src/sizing.cpp", "k < 1 || k > m", "k < 1 || k > m + 1", "node/api/options node/api/hand-made-files"],
  ["sizing trusts the textbook", "cpp/src/sizing.cpp", "power(hit, shape.hashCount) + floor", "power(hit, shape.hashCount) + 0 * floor", "node/api/rates"],
  ["half the checksum is ignored", "cpp/src/format/frame.cpp", "sameBytes(actual, checksum(file))", "sameBytes({actual, 16}, checksum(file).first(16))", "node/api/damaged-files"],
  ["reserved fields are ignored", "cpp/src/format/header.cpp", "header.reserved | header.moreReserved", "0U | header.reserved", "node/api/hand-made-files"],
  ["a full counter overflows", "cpp/src/kinds/counting_filter.cpp", "if (counter != kStuck) counters[position / 2] +=", "counters[position / 2] +=", "node/api/counting"],
  ["a stuck counter comes loose", "cpp/src/kinds/counting_filter.cpp", "if (counter != kStuck) counters[position / 2] -=", "counters[position / 2] -=", "node/api/counting"],
  ["a refused removal is not undone", "cpp/src/kinds/counting_filter.cpp", "increment(digest, lowered);", "", "node/api/counting"],
  ["stages do not tighten", "cpp/src/kinds/scalable_filter.cpp", "power(7.0 / 8, stage) / 8", "power(1.0, stage) / 2", "node/api/rates"],
  ["a timed ring has too few slots", "cpp/src/kinds/rotating_filter.cpp", "2 * rotation.generations - 2", "rotation.generations + 0", "node/api/rotating node/api/models"],
  ["a blocked filter takes any k", "cpp/src/kinds/blocked_view.cpp", "shape.hashCount == split_block::kWords", "shape.hashCount != 0", "node/api/hand-made-files"],
  ["a block is chosen by the low half", "cpp/src/kinds/blocked_view.hpp", "(hash >> 32) *", "(hash & UINT32_MAX) *", "node/api/blocked"],
  ["wide probes start at a smaller size", "cpp/src/schemes/xxh64.hpp", "kMaxNarrowBits = uint64_t{1} << 27", "kMaxNarrowBits = uint64_t{1} << 26", "node/api/hashing"],
  ["a patch applies to any file", "cpp/src/patches/patch.cpp", "if (!sameBytes(frame::checksum(file), baseChecksum(patch)))", "if (file.empty())", "node/api/patches"],
  ["a detached key passes as empty", "ts/common/checks.ts", "fastLengthOf(value) || emptyLength(name, value as Uint8Array)", "fastLengthOf(value)", "node/api/byte-arguments node/api/anything"],
  ["a key created at asOf counts as covered", "ts/prefilter.ts", "createdAt < this.#asOf", "createdAt <= this.#asOf", "node/api/prefilter"],
];
