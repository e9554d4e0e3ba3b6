// Unkeyed BLAKE2b (RFC 7693).
#pragma once

#include "bloomery/hashing.hpp"
#include "build_options.hpp"

namespace bloomery {

// Hashes kLanes messages side by side: 1, or 2 in the 64-bit lanes of a SIMD register. The digests
// go end to end; their length is a multiple of 8.
template <size_t kLanes>
void blake2b(const Bytes* messages, const Salt& salt, size_t digestBytes, uint8_t* digests);

inline void blake2bMessage(Bytes message, const Salt& salt, std::span<uint8_t> digest) {
  blake2b<1>(&message, salt, digest.size(), digest.data());
}

// The 16-byte digest of one key, and of two.
inline Digest blake2bKey(Bytes key, const Salt& salt) {
  Digest digest;
  blake2b<1>(&key, salt, sizeof digest, reinterpret_cast<uint8_t*>(&digest));
  return digest;
}

[[gnu::always_inline]] inline void blake2bPair(Bytes first, Bytes second, const Salt& salt,
                                               Digest* digests) {
  if constexpr (!kHasSimd) {
    digests[0] = blake2bKey(first, salt);
    digests[1] = blake2bKey(second, salt);
  } else {
    const Bytes keys[2] = {first, second};
    blake2b<2>(keys, salt, sizeof(Digest), reinterpret_cast<uint8_t*>(digests));
  }
}

}  // namespace bloomery
