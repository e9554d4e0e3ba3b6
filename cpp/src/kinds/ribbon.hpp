// What the static filter's builder and its queries share. docs/internals/format.md has the
// definition.
//
// A ribbon (Dillinger and Walzer, 2021) stores a few bits for each slot such that, for every key,
// the XOR of the slots picked by its 64-bit coefficient, from its start on, is its fingerprint.
// Bumping (Dietzfelbinger, Dillinger, Huebschle-Schneider, Sanders and Walzer) fills nearly every
// slot: a layer gets more keys than fit, and passes the rest to the next layer.
#pragma once

#include "bloomery/static_view.hpp"

namespace bloomery::ribbon {

inline constexpr size_t kBodyHeaderBytes = 24;  // seed, width, layer count
inline constexpr uint32_t kBlockSlots = 64;
inline constexpr uint32_t kBucketStarts = 128;
// A bucket's 2-bit code picks one of these; starts before that offset go to the next layer.
inline constexpr uint8_t kThresholds[4] = {0, 18, 40, kBucketStarts};
inline constexpr uint32_t kMaxWidth = 30;
inline constexpr uint32_t kMaxBlocks = 1U << 22;

// A bijection, so keys that differ in one layer differ in all. It gives a key's coefficient, and
// its hash for the next layer.
[[gnu::always_inline]] inline uint64_t remix(uint64_t x) {
  x += 0x9e3779b97f4a7c15;
  x = (x ^ (x >> 30)) * 0xbf58476d1ce4e5b9;
  x = (x ^ (x >> 27)) * 0x94d049bb133111eb;
  return x ^ (x >> 31);
}

[[gnu::always_inline]] inline uint32_t fingerprint(uint64_t hash, uint64_t seed) {
  return (hash ^ seed) * 0xd1342543de82ef95 >> 32;
}

[[gnu::always_inline]] constexpr uint32_t startCount(uint32_t blocks) {
  return blocks * kBlockSlots - (kBlockSlots - 1);
}

// It grows with the hash, so sorted hashes are in the order of their starts.
[[gnu::always_inline]] inline uint32_t startOf(uint64_t hash, uint32_t blocks) {
  return (hash >> 32) * startCount(blocks) >> 32;
}

[[gnu::always_inline]] constexpr uint32_t codeBits(uint32_t blocks) {
  return 2 * ((startCount(blocks) + kBucketStarts - 1) / kBucketStarts);
}

[[gnu::always_inline]] inline bool isBumped(const uint8_t* codes, uint32_t start) {
  const uint32_t bucket = start / kBucketStarts;
  return start % kBucketStarts < kThresholds[codes[bucket / 4] >> (bucket % 4 * 2) & 3];
}

// How many of the starts in [from, to) the layer answers itself.
inline uint32_t answeredStarts(const uint8_t* codes, uint32_t from, uint32_t to) {
  uint32_t count = 0;
  for (; from < to; ++from) count += isBumped(codes, from) ? 0 : 1;
  return count;
}

// Where a block's words begin. Narrow blocks have `width` words; the later ones have one more.
[[gnu::always_inline]] inline uint32_t firstWord(uint32_t block, uint32_t narrowBlocks,
                                                 uint32_t width) {
  return block * (width + 1) - std::min(block, narrowBlocks);
}

[[gnu::always_inline]] inline uint32_t parity(uint64_t x) { return std::popcount(x) & 1; }

}  // namespace bloomery::ribbon
