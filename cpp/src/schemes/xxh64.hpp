#pragma once

#include "arithmetic.hpp"
#include "bloomery/hashing.hpp"
#include "schemes/planning.hpp"

namespace bloomery {

uint64_t xxh64(const uint8_t* key, size_t size, uint64_t seed);

// XXH64, a multiplicative congruential sequence, and Lemire's multiply-and-shift range reduction.
struct Xxh64Scheme {
  static constexpr size_t kDigestBytes = 8;

  static uint64_t seedOf(const Salt& salt) {
    const bool isSalted = (load<uint64_t>(salt.data()) | load<uint64_t>(salt.data() + 8)) != 0;
    return isSalted ? xxh64(salt.data(), salt.size(), 0) : 0;
  }
  static Digest hash(Bytes key, const Salt& /*salt*/, uint64_t seed) {
    return {xxh64(key.data(), key.size(), seed), 0};
  }
  static void hashBlock(KeyBatch keys, const Salt& salt, uint64_t seed, Digest* digests);

  // Up to here 32 bits of state choose a position evenly enough to raise the rate by under 0.012%
  // a probe. Larger filters use all 64, which costs more multiplications.
  static constexpr uint64_t kMaxNarrowBits = uint64_t{1} << 27;

  // Every position draws on the whole hash, so small filters have no floor on their rate.
  template <bool kWide>
  class Probes {
   public:
    Probes(Digest digest, uint64_t bitCount) : state_(digest.low | 1), bitCount_(bitCount) {}

    std::conditional_t<kWide, uint64_t, uint32_t> next() {
      state_ *= kMultiplier;
      const uint64_t high = state_ >> 32;
      if constexpr (!kWide) return high * bitCount_ >> 32;
      // The top half of state * bitCount, from 32-bit parts: wasm has no wider product.
      const uint64_t low = state_ & UINT32_MAX;
      const uint64_t countHigh = bitCount_ >> 32;
      const uint64_t countLow = bitCount_ & UINT32_MAX;
      const uint64_t middle = high * countLow + (low * countLow >> 32);
      return high * countHigh + (middle >> 32) + (((middle & UINT32_MAX) + low * countHigh) >> 32);
    }

   private:
    static constexpr uint64_t kMultiplier = 0xf1357aea2e62a9c5;
    uint64_t state_;
    uint64_t bitCount_;
  };

  template <typename Use>
  [[gnu::always_inline]] static auto withProbes(uint64_t bitCount, Use use) {
    if (bitCount <= kMaxNarrowBits) {
      return use([=](Digest digest) { return Probes<false>(digest, bitCount); });
    }
    return use([=](Digest digest) { return Probes<true>(digest, bitCount); });
  }

  static constexpr const char* kShapeRule = "any size";
  static bool allows(uint64_t /*bitCount*/) { return true; }

  static double fillByOneKey(Shape shape) {
    return atLeastOnce(1 / real(shape.bitCount), shape.hashCount);
  }
  // A probe may land where an earlier one of the same key did. Counting that makes the rate an
  // upper bound, down to one key.
  static double hitChance(Shape shape, double fill) {
    return either(fill, real(shape.hashCount - 1) / (2 * real(shape.bitCount)));
  }
  // A key may share all 63 used bits of its hash.
  static double rateFloor(double /*m*/, double /*hit*/, double keyCount) {
    return keyCount * 0x1p-63;
  }

  // Filters are sized for this share of the target. It costs 0.2% more bits at a rate of 1%, and
  // covers the slight unevenness of positions (see kMaxNarrowBits).
  static constexpr double kMargin = 0.99;

  // The fewest whole bytes at which some k meets the target, and the smallest such k.
  static Shape plan(Settings target, Textbook textbook) {
    target.targetRate *= kMargin;
    const auto hashCountAt = [&](uint64_t bytes) {
      return smallestHashCount(target, 8 * bytes, textbook.maxHashCount);
    };
    const uint64_t bytes = smallestUpTo(kMaxBits / 8, hashCountAt);
    return {8 * bytes, hashCountAt(bytes)};
  }
};

}  // namespace bloomery
