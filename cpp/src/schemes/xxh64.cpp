#include "schemes/xxh64.hpp"

#define XXH_INLINE_ALL
#define XXH_NO_XXH3  // its SIMD includes do not compile as C++ under -msimd128
#define XXH_NO_STREAM
#define XXH_FORCE_ALIGN_CHECK 0
#include <xxhash.h>

namespace bloomery {

[[gnu::noinline, gnu::flatten]] uint64_t xxh64(const uint8_t* key, size_t size, uint64_t seed) {
  return XXH64(key, size, seed);
}

// XXH64 branches on the length of a short key, and wrong guesses there cost more than the hash.
// Taking the keys of one length together lets the processor guess right.
[[gnu::flatten]] void Xxh64Scheme::hashBlock(KeyBatch keys, const Salt& /*salt*/, uint64_t seed,
                                             Digest* digests) {
  constexpr size_t kLists = 32;  // only the length modulo 32 matters to those branches
  uint16_t first[kLists] = {};   // each list links 1 + the index of its keys
  uint16_t next[kBlockKeys];
  for (size_t i = 0; i < keys.count; ++i) {
    next[i] = std::exchange(first[keys[i].size() % kLists], i + 1);
  }
  for (size_t link : first) {
    for (; link != 0; link = next[link - 1]) {
      const Bytes key = keys[link - 1];
      // Only the code for short keys is worth a second copy.
      const uint64_t hash = key.size() < 32 ? XXH64(key.data(), key.size(), seed)
                                            : xxh64(key.data(), key.size(), seed);
      digests[link - 1] = {hash, 0};
    }
  }
}

}  // namespace bloomery
