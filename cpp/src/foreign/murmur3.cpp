#include "foreign/murmur3.hpp"

namespace bloomery::murmur3 {
namespace {

// The 8 bytes from `at`, as if the key went on with `next` and then zeros.
uint64_t wordAt(Bytes key, size_t at, uint8_t next) {
  if (at + 8 <= key.size()) return load<uint64_t>(&key[at]);
  if (at > key.size()) return 0;
  uint64_t word = next;
  for (size_t i = key.size(); i > at; --i) word = word << 8 | key[i - 1];
  return word;
}

uint64_t finalize(uint64_t hash) {
  hash = (hash ^ hash >> 33) * 0xff51afd7ed558ccd;
  hash = (hash ^ hash >> 33) * 0xc4ceb9fe1a85ec53;
  return hash ^ hash >> 33;
}

}  // namespace

Hash128 hash128(Bytes key, bool appendOne) {
  constexpr uint64_t kC1 = 0x87c37b91114253d5;
  constexpr uint64_t kC2 = 0x4cf5ad432745937f;
  const size_t size = key.size() + appendOne;
  uint64_t low = 0;
  uint64_t high = 0;
  for (size_t at = 0; at < size; at += 16) {
    // The tail is a block that is padded with zeros, and that skips the second step of each half.
    const bool isTail = size - at < 16;
    low ^= std::rotl(wordAt(key, at, appendOne) * kC1, 31) * kC2;
    if (!isTail) low = (std::rotl(low, 27) + high) * 5 + 0x52dce729;
    high ^= std::rotl(wordAt(key, at + 8, appendOne) * kC2, 33) * kC1;
    if (!isTail) high = (std::rotl(high, 31) + low) * 5 + 0x38495ab5;
  }
  high ^= size;
  low = (low ^ size) + high;
  high = finalize(high + low);
  low = finalize(low) + high;
  return {low, high + low};
}

uint32_t spark32(Bytes key, uint32_t seed) {
  uint32_t hash = seed;
  for (size_t at = 0; at < key.size();) {
    const bool isTail = key.size() - at < 4;
    const uint32_t block = isTail ? load<int8_t>(&key[at]) : load<int32_t>(&key[at]);
    at += isTail ? 1 : 4;
    hash = std::rotl(hash ^ std::rotl(block * 0xcc9e2d51, 15) * 0x1b873593, 13) * 5 + 0xe6546b64;
  }
  hash ^= static_cast<uint32_t>(key.size());
  hash = (hash ^ hash >> 16) * 0x85ebca6b;
  hash = (hash ^ hash >> 13) * 0xc2b2ae35;
  return hash ^ hash >> 16;
}

}  // namespace bloomery::murmur3
