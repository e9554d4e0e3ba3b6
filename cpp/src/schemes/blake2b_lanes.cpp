// BLAKE2b (RFC 7693) on messages side by side. It is written in vector extensions, not wasm
// intrinsics, so that the native tests run the same code under the sanitizers.
#include "schemes/blake2b_hash.hpp"

// Unrolled loops keep the state in registers. A build for size keeps the loops.
#ifdef __OPTIMIZE_SIZE__
#define BLOOMERY_UNROLL
#else
#define BLOOMERY_UNROLL _Pragma("GCC unroll 8")
#endif

namespace bloomery {
namespace {

using Lanes = uint64_t __attribute__((vector_size(8 * kLanes)));
using Quarters = uint16_t __attribute__((vector_size(16)));

constexpr size_t kBlockBytes = 128;
constexpr uint64_t kIv[8] = {0x6a09e667f3bcc908, 0xbb67ae8584caa73b, 0x3c6ef372fe94f82b,
                             0xa54ff53a5f1d36f1, 0x510e527fade682d1, 0x9b05688c2b3e6c1f,
                             0x1f83d9abfb41bd6b, 0x5be0cd19137e2179};
// The order of the message words in each round, a hex digit each.
constexpr uint64_t kSchedule[10] = {0x0123456789abcdef, 0xea489fd61c02b753, 0xb8c052fdae367194,
                                    0x7931dcbe265a40f8, 0x905724afe1bc683d, 0x2c6a0b834d75fe19,
                                    0xc51fed4a0763928b, 0xdb7ec13950f4862a, 0x6fe9b308c2d714a5,
                                    0xa2847615fb9e3cd0};

// The same for all twelve rounds, as byte offsets into the words.
constexpr auto kWordOffsets = [] {
  std::array<std::array<uint8_t, 16>, 12> offsets = {};
  for (size_t round = 0; round < 12; ++round) {
    for (size_t i = 0; i < 16; ++i) {
      offsets[round][i] = sizeof(Lanes) * (kSchedule[round % 10] >> (60 - 4 * i) & 15);
    }
  }
  return offsets;
}();

[[gnu::always_inline]] inline Lanes inEachLane(uint64_t value) { return Lanes{} + value; }

// Engines have short instructions for these two shuffles. For a rotation by 24 they build a mask
// each time, which is slower than shifting.
template <int kBits, typename Vector>
[[gnu::always_inline]] inline Vector rotateRight(Vector x) {
  if constexpr (kLanes == 2 && kBits % 16 == 0) {
    const auto q = std::bit_cast<Quarters>(x);
    return std::bit_cast<Vector>(kBits == 32
                                     ? __builtin_shufflevector(q, q, 2, 3, 0, 1, 6, 7, 4, 5)
                                     : __builtin_shufflevector(q, q, 1, 2, 3, 0, 5, 6, 7, 4));
  } else {
    return (x >> kBits) | (x << (64 - kBits));
  }
}

[[gnu::always_inline]] inline void mix(Lanes& a, Lanes& b, Lanes& c, Lanes& d, Lanes x, Lanes y) {
  a += b + x;
  d = rotateRight<32>(d ^ a);
  c += d;
  b = rotateRight<24>(b ^ c);
  a += b + y;
  d = rotateRight<16>(d ^ a);
  c += d;
  b = rotateRight<63>(b ^ c);
}

void compress(Lanes* state, const Lanes* words, Lanes bytesSoFar, Lanes isLast) {
  Lanes v[16];
  BLOOMERY_UNROLL
  for (int i = 0; i < 8; ++i) {
    v[i] = state[i];
    v[i + 8] = inEachLane(kIv[i]);
  }
  v[12] ^= bytesSoFar;
  v[14] ^= isLast;
  // Unrolled, this takes twice the time in Node 20, and is no faster in Chromium.
#pragma GCC unroll 1
  for (const auto& offsets : kWordOffsets) {
    const auto word = [&](unsigned i) {
      return load<Lanes>(reinterpret_cast<const uint8_t*>(words) + offsets[i]);
    };
    // Four columns, then four diagonals.
    BLOOMERY_UNROLL
    for (unsigned i = 0; i < 8; ++i) {
      const unsigned slant = i / 4;
      mix(v[i % 4], v[4 + (i + slant) % 4], v[8 + (i + 2 * slant) % 4], v[12 + (i + 3 * slant) % 4],
          word(2 * i), word(2 * i + 1));
    }
  }
  BLOOMERY_UNROLL
  for (int i = 0; i < 8; ++i) state[i] ^= v[i] ^ v[i + 8];
}

}  // namespace

void blake2bLanes(const Bytes* messages, const Salt& salt, size_t digestBytes, uint8_t* digests) {
  Lanes state[8];
  BLOOMERY_UNROLL
  for (int i = 0; i < 8; ++i) state[i] = inEachLane(kIv[i]);
  state[0] ^= kParameters | digestBytes;
  state[4] ^= load<uint64_t>(salt.data());
  state[5] ^= load<uint64_t>(salt.data() + 8);

  // The lane of the shorter message idles once its digest is taken.
  const size_t longest = std::max(messages[0].size(), messages[kLanes - 1].size());
  size_t at = 0;
  do {
    Lanes words[16] = {};
    Lanes bytesSoFar = {};
    Lanes isLast = {};
    BLOOMERY_UNROLL
    for (size_t lane = 0; lane < kLanes; ++lane) {
      const size_t size = messages[lane].size();
      if (at > 0 && at >= size) continue;
      const size_t end = std::min(size, at + kBlockBytes);
      forEachWord(messages[lane].subspan(at, end - at),
                  [&](size_t i, uint64_t word) { words[i][lane] = word; });
      bytesSoFar[lane] = end;
      isLast[lane] = end == size ? ~uint64_t{0} : 0;
    }
    compress(state, words, bytesSoFar, isLast);
    BLOOMERY_UNROLL
    for (size_t lane = 0; lane < kLanes; ++lane) {
      for (size_t i = 0; isLast[lane] != 0 && i < digestBytes / 8; ++i) {
        store<uint64_t>(digests + lane * digestBytes + 8 * i, state[i][lane]);
      }
    }
    at += kBlockBytes;
  } while (at < longest);
}

}  // namespace bloomery
