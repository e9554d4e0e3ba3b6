// The split-block layout, as Parquet has it. The high half of the hash picks a block of eight
// 32-bit words, and the low half picks one bit in each word.
#pragma once

#include "kinds/bloom_view.hpp"

namespace bloomery {
namespace split_block {

inline constexpr size_t kWords = 8;
inline constexpr size_t kBytes = 4 * kWords;
inline constexpr uint32_t kMultipliers[kWords] = {0x47b6137b, 0x44974d91, 0x8824ad5b, 0xa2b7289d,
                                                  0x705495c7, 0x2df1424b, 0x9efc4947, 0x5c6bfb31};

// Where the key's block begins in an array of `byteSize` bytes.
[[gnu::always_inline]] inline size_t blockOffset(uint64_t hash, size_t byteSize) {
  return kBytes * static_cast<size_t>((hash >> 32) * (byteSize / kBytes) >> 32);
}

// The number of the key's bit in a word, from the hash times that word's multiplier.
template <typename Words>
[[gnu::always_inline]] inline Words bitNumber(Words product) {
  return product >> 27;
}

bool contains(const uint8_t* bits, size_t byteSize, uint64_t hash);
void markMatches(const uint8_t* bits, size_t byteSize, const Digest* digests, size_t digestCount,
                 uint8_t* answers);
// True if a bit changed.
bool insertMany(uint8_t* bits, size_t byteSize, const Digest* digests, size_t digestCount);

}  // namespace split_block

// A blocked filter in borrowed bits. Its body is a Bloom filter's, with whole blocks and k = 8.
struct BlockedView : BloomView {
  [[nodiscard]] bool read(const Settings& settings, Reader& body);
  bool contains(const Digest& digest) const {
    return split_block::contains(bits.data(), bits.size(), digest.low);
  }
};

}  // namespace bloomery
