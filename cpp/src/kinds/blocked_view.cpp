#include "kinds/blocked_view.hpp"

#include "bloomery/filter_view.hpp"
#include "build_options.hpp"

namespace bloomery {
namespace split_block {
namespace {

using Quad = uint32_t __attribute__((vector_size(16)));
using SignedQuad = int32_t __attribute__((vector_size(16)));
using FloatQuad = float __attribute__((vector_size(16)));
// As many words as are worked on at once.
using Words = std::conditional_t<kHasSimd, Quad, uint32_t>;
constexpr size_t kLanes = sizeof(Words) / sizeof(uint32_t);

[[gnu::always_inline, maybe_unused]] inline uint32_t powerOfTwo(uint32_t n) { return 1U << n; }

// wasm has no shift by a different count in each lane. So n becomes the exponent of the float -2^n,
// which is converted. It is negative because +2^31 would not fit in a signed lane.
[[gnu::always_inline, maybe_unused]] inline Quad powerOfTwo(Quad n) {
  const auto negated = std::bit_cast<FloatQuad>((n << 23) + std::bit_cast<uint32_t>(-1.0F));
  return -std::bit_cast<Quad>(__builtin_convertvector(negated, SignedQuad));
}

[[gnu::always_inline, maybe_unused]] inline bool isZero(uint32_t word) { return word == 0; }
[[gnu::always_inline, maybe_unused]] inline bool isZero(Quad words) {
  const auto halves = std::bit_cast<std::array<uint64_t, 2>>(words);
  return (halves[0] | halves[1]) == 0;
}

// The key's bits that are clear. It sets them, unless the array is const.
template <typename Byte>
[[gnu::always_inline]] inline Words probe(Byte* bits, size_t byteSize, uint64_t hash) {
  Byte* const block = bits + blockOffset(hash, byteSize);
  Words missing = {};
  BLOOMERY_UNROLL
  for (size_t i = 0; i < kWords; i += kLanes) {
    const auto multipliers = load<Words>(reinterpret_cast<const uint8_t*>(&kMultipliers[i]));
    const Words wanted = powerOfTwo(bitNumber(multipliers * static_cast<uint32_t>(hash)));
    const auto words = load<Words>(block + 4 * i);
    missing |= wanted & ~words;
    if constexpr (!std::is_const_v<Byte>) store(block + 4 * i, words | wanted);
  }
  return missing;
}

}  // namespace

// None of these three is inlined: its callers are compiled for size.

[[gnu::noinline]] bool contains(const uint8_t* bits, size_t byteSize, uint64_t hash) {
  return isZero(probe(bits, byteSize, hash));
}

[[gnu::noinline]] void markMatches(const uint8_t* bits, size_t byteSize, const Digest* digests,
                                   size_t digestCount, uint8_t* answers) {
  for (size_t i = 0; i < digestCount; ++i) {
    answers[i] = isZero(probe(bits, byteSize, digests[i].low)) ? 1 : 0;
  }
}

[[gnu::noinline]] bool insertMany(uint8_t* bits, size_t byteSize, const Digest* digests,
                                  size_t digestCount) {
  Words missing = {};
  for (size_t i = 0; i < digestCount; ++i) missing |= probe(bits, byteSize, digests[i].low);
  return !isZero(missing);
}

}  // namespace split_block

constinit const ViewType kBlockedView = viewType<BlockedView>();

[[gnu::cold]] bool BlockedView::read(const Settings& settings, Reader& body) {
  return BloomView::read(settings, body) &&
         body.require(scheme == Scheme::kXxh64 && shape.hashCount == split_block::kWords &&
                          shape.bitCount % (8 * split_block::kBytes) == 0,
                      "shape");
}

}  // namespace bloomery
