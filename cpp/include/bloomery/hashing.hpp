#pragma once

#include <algorithm>

#include "bloomery/bytes.hpp"
#include "bloomery/settings.hpp"

namespace bloomery {

// Keys end to end: key i is bytes[offsets[i] - offsets[0] .. offsets[i + 1] - offsets[0]).
// The count + 1 offsets must not decrease.
struct KeyBatch {
  const uint8_t* bytes;
  const uint32_t* offsets;
  size_t count;

  [[gnu::always_inline]] Bytes operator[](size_t i) const {
    return {bytes + (offsets[i] - offsets[0]), offsets[i + 1] - offsets[i]};
  }
};

// All that a filter knows of a key. xxh64 fills `low` alone.
struct Digest {
  uint64_t low;
  uint64_t high;
};
using Digests = std::span<const Digest>;

// Batches are hashed this many keys at a time before any probing, so that cache misses overlap.
inline constexpr size_t kBlockKeys = 1024;

class Hasher {
 public:
  Hasher() = default;
  Hasher(Scheme scheme, const Salt& salt);

  Digest hash(Bytes key) const;
  // How many bytes of a Digest the scheme fills.
  size_t digestBytes() const;

  // Calls use(digests, index of their first key) for each block of the batch.
  template <typename Use>
  void forEachBlock(KeyBatch keys, Use use) const {
    Digest digests[kBlockKeys];
    for (size_t first = 0; first < keys.count; first += kBlockKeys) {
      const size_t count = std::min(kBlockKeys, keys.count - first);
      hashBlock({keys[first].data(), keys.offsets + first, count}, digests);
      use(Digests(digests, count), first);
    }
  }

 private:
  void hashBlock(KeyBatch keys, Digest* digests) const;

  Scheme scheme_ = Scheme::kBlake2b;
  Salt salt_ = {};
  uint64_t seed_ = 0;
};

}  // namespace bloomery
