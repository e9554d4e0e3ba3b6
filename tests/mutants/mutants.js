// Each is: what breaks, the file, its text, the faulty text, and the tests in tests/node/api/ that must notice.
// prettier-ignore
export const MUTANTS = [
  ["start and step change places", "cpp/src/schemes/blake2b.hpp", "at_(digest.low), step_(digest.high | 1)", "at_(digest.high), step_(digest.low | 1)", "vectors"],
  ["the step may be even", "cpp/src/schemes/blake2b.hpp", "step_(digest.high | 1)", "step_(digest.high)", "vectors"],
  ["xxh64 gets another multiplier", "cpp/src/schemes/xxh64.hpp", "0xf1357aea2e62a9c5", "0xf1357aea2e62a9cd", "frozen-files"],
  ["BLAKE2b ignores half the salt", "cpp/src/schemes/blake2b_hash.cpp", "state[5] ^= load<uint64_t>(salt.data() + 8);", "", "hashing"],
  ["a batch query skips a probe", "cpp/src/bit_array.cpp", "testAll(probes, count - 2, bits)", "testAll(probes, std::max<uint64_t>(count - 3, 1), bits)", "batches|bloom|vectors"],
  ["hashCount may exceed bitCount", "cpp/src/sizing.cpp", "k < 1 || k > m", "k < 1 || k > m + 1", "options|hand-made-files"],
  ["sizing trusts the textbook", "cpp/src/sizing.cpp", "power(hit, shape.hashCount) + floor", "power(hit, shape.hashCount) + 0 * floor", "rates"],
  ["half the checksum is ignored", "cpp/src/format/frame.cpp", "sameBytes(actual, checksum(file))", "sameBytes({actual, 16}, checksum(file).first(16))", "damaged-files"],
  ["reserved fields are ignored", "cpp/src/format/header.cpp", "header.reserved | header.moreReserved", "0U | header.reserved", "hand-made-files"],
  ["a full counter overflows", "cpp/src/kinds/counting_filter.cpp", "if (counter != kStuck) counters[position / 2] +=", "counters[position / 2] +=", "counting"],
  ["a stuck counter comes loose", "cpp/src/kinds/counting_filter.cpp", "if (counter != kStuck) counters[position / 2] -=", "counters[position / 2] -=", "counting"],
  ["a refused removal is not undone", "cpp/src/kinds/counting_filter.cpp", "increment(digest, lowered);", "", "counting"],
  ["stages do not tighten", "cpp/src/kinds/scalable_filter.cpp", "power(7.0 / 8, stage) / 8", "power(1.0, stage) / 2", "rates"],
  ["a timed ring has too few slots", "cpp/src/kinds/rotating_filter.cpp", "2 * rotation.generations - 2", "rotation.generations + 0", "rotating|models"],
  ["a blocked filter takes any k", "cpp/src/kinds/blocked_view.cpp", "shape.hashCount == split_block::kWords", "shape.hashCount != 0", "hand-made-files"],
  ["a block is chosen by the low half", "cpp/src/kinds/blocked_view.hpp", "(hash >> 32) *", "(hash & UINT32_MAX) *", "blocked"],
  ["the small engine uses the wide probes", "cpp/src/schemes/xxh64.hpp", "kIsSmall && bitCount_ <= kMaxNarrowBits ? 0 :", "false ? 0 :", "query"],
  ["a patch applies to any file", "cpp/src/patches/patch.cpp", "if (!sameBytes(frame::checksum(file), header.base))", "if (file.empty())", "patches"],
  ["a detached key passes as empty", "ts/common/checks.ts", "fastLengthOf(value) || emptyLength(name, value as Uint8Array)", "fastLengthOf(value)", "byte-arguments|anything"],
  ["a key created at asOf counts as covered", "ts/prefilter.ts", "createdAt < this.#asOf", "createdAt <= this.#asOf", "prefilter"],
];
