// Austin Appleby's MurmurHash3, in the variants that the producers use. They are written here
// because no library has Spark's, and because Go's second hash must not need a copy of the key.
#pragma once

#include "bloomery/bytes.hpp"

namespace bloomery::murmur3 {

struct Hash128 {
  uint64_t low;
  uint64_t high;
};

// MurmurHash3_x64_128 with seed 0. With `appendOne`, of the key followed by the byte 01.
Hash128 hash128(Bytes key, bool appendOne = false);

// Spark's hashUnsafeBytes: MurmurHash3_x86_32, except that each byte of the tail is sign-extended
// and mixed as a whole block.
uint32_t spark32(Bytes key, uint32_t seed);

}  // namespace bloomery::murmur3
