#pragma once

#include "bloomery/hashing.hpp"

namespace bloomery {

#ifdef BLOOMERY_NO_SIMD
inline constexpr size_t kLanes = 1;
#else
inline constexpr size_t kLanes = 2;
#endif

// The first word of the parameter block, but for the digest length: no key, fanout 1, depth 1.
inline constexpr uint64_t kParameters = 0x01010000;

// Calls use(index, word) for the words of up to one block, the last one padded with zeros.
template <typename Use>
[[gnu::always_inline]] inline void forEachWord(Bytes block, Use use) {
  size_t size = block.size();
  size_t at = 0;
#pragma GCC unroll 1
  for (; at + 8 <= size; at += 8) use(at / 8, load<uint64_t>(&block[at]));
  if (at == size) return;
  uint64_t tail = 0;
  if (size >= 8) {
    tail = load<uint64_t>(&block[size - 8]) >> (8 * (at + 8 - size));
  } else {
    while (size > 0) tail = tail << 8 | block[--size];
  }
  use(at / 8, tail);
}

// Unkeyed BLAKE2b with the digest length of `digest`, by the reference code.
void blake2bReference(Bytes message, const Salt& salt, std::span<uint8_t> digest);

// The 16-byte digest of one key. Up to one block, it is the reference code without the buffering.
Digest blake2bKey(Bytes key, const Salt& salt);

// The same for kLanes messages at once, one in each 64-bit lane of a SIMD register. The digests go
// end to end; their length is a multiple of 8.
void blake2bLanes(const Bytes* messages, const Salt& salt, size_t digestBytes, uint8_t* digests);

[[gnu::always_inline]] inline void blake2bPair(Bytes first, Bytes second, const Salt& salt,
                                               Digest* digests) {
  const Bytes keys[2] = {first, second};
  for (size_t i = 0; i < 2; i += kLanes) {
    blake2bLanes(keys + i, salt, sizeof(Digest), reinterpret_cast<uint8_t*>(digests + i));
  }
}

// One message. Builds without SIMD leave out the reference code: it is large, and compiled to
// JavaScript it is too long for V8 to optimize.
inline void blake2bMessage(Bytes message, const Salt& salt, std::span<uint8_t> digest) {
  if constexpr (kLanes == 1) {
    blake2bLanes(&message, salt, digest.size(), digest.data());
  } else {
    blake2bReference(message, salt, digest);
  }
}

}  // namespace bloomery
