#include "kinds/ribbon_layer.hpp"

#include "format/body.hpp"

namespace bloomery::ribbon {
namespace {

// Filters are built for this share of the target, at a cost of 0.015 bits a key.
constexpr double kMargin = 0.99;

// A system of equations in echelon form: row i is empty, or its lowest term is slot i.
class Band {
 public:
  [[nodiscard]] bool allocate(uint32_t blocks, Error& error) {
    blocks_ = blocks;
    const uint64_t slots = uint64_t{blocks} * kBlockSlots;
    return coefficients_.resize(slots * 8, error) && fingerprints_.resize(slots * 4, error);
  }

  // Adds the keys of one bucket, and returns the code of the threshold that this took. The last
  // starts go first, because the first ones compete with what earlier buckets spilled over.
  unsigned addBucket(std::span<const uint64_t> hashes, uint64_t seed) {
    uint32_t rows[kBucketStarts + kBlockSlots];  // no more fit
    size_t added = 0;
    const auto offsetOf = [&](size_t fromEnd) {
      return startOf(hashes[hashes.size() - 1 - fromEnd], blocks_) % kBucketStarts;
    };
    while (added < hashes.size() && add(hashes[hashes.size() - 1 - added], seed, rows[added])) {
      ++added;
    }
    if (added == hashes.size()) return 0;

    unsigned code = 1;
    while (kThresholds[code] <= offsetOf(added)) ++code;
    // No remaining row depends on these: they came last.
    while (added > 0 && offsetOf(added - 1) < kThresholds[code]) {
      coefficients_.as<uint64_t>()[rows[--added]] = 0;
    }
    return code;
  }

  // Back substitution, from the last slot. A slot without an equation is zero.
  void solve(uint32_t narrowBlocks, uint32_t narrowWidth, uint8_t* words) const {
    uint64_t ahead[kMaxWidth + 1] = {};  // for each column, the 64 slots from here on
    for (uint32_t block = blocks_; block-- > 0;) {
      const uint32_t width = narrowWidth + (block >= narrowBlocks ? 1 : 0);
      for (uint32_t row = (block + 1) * kBlockSlots; row-- > block * kBlockSlots;) {
        const uint64_t coefficient = coefficients_.as<uint64_t>()[row];
        uint32_t wanted = coefficient == 0 ? 0 : fingerprints_.as<uint32_t>()[row];
        for (uint32_t column = 0; column < width; ++column, wanted >>= 1) {
          const uint64_t later = ahead[column] << 1;
          ahead[column] = later | (parity(later & coefficient) ^ (wanted & 1));
        }
      }
      std::memcpy(words + size_t{8} * firstWord(block, narrowBlocks, narrowWidth), ahead,
                  size_t{8} * width);
    }
  }

 private:
  // Fails if the equation follows from others, even if it agrees with them: so the layer's size
  // does not depend on the fingerprints.
  [[gnu::always_inline]] bool add(uint64_t hash, uint64_t seed, uint32_t& row) {
    auto* coefficients = coefficients_.as<uint64_t>();
    auto* fingerprints = fingerprints_.as<uint32_t>();
    uint32_t at = startOf(hash, blocks_);
    uint64_t coefficient = remix(hash) | 1;
    uint32_t wanted = fingerprint(hash, seed);
    while (coefficients[at] != 0) {
      coefficient ^= coefficients[at];
      wanted ^= fingerprints[at];
      if (coefficient == 0) return false;
      const int skip = std::countr_zero(coefficient);
      coefficient >>= skip;
      at += skip;
    }
    coefficients[at] = coefficient;
    fingerprints[at] = wanted;
    row = at;
    return true;
  }

  uint32_t blocks_ = 0;
  Buffer coefficients_;
  Buffer fingerprints_;
};

// Large layers get 6% fewer slots than keys. The constant leaves small ones room to take all of
// theirs, and so does depth, should a list ever get that far.
uint32_t blocksFor(size_t keyCount, size_t depth) {
  const uint64_t slots = keyCount - keyCount / 16 + 24;
  return std::min<uint64_t>(divideUp(slots << (depth / 8), kBlockSlots), kMaxBlocks);
}

// The most blocks that can be narrow, counting only the starts that the layer answers.
uint32_t narrowBlocksFor(const uint8_t* codes, uint32_t blocks, double narrowShare) {
  const uint32_t starts = startCount(blocks);
  double allowed = narrowShare * answeredStarts(codes, 0, starts);
  uint32_t block = 0;
  for (; block < blocks; ++block) {
    const uint32_t from = block * kBlockSlots;
    allowed -= answeredStarts(codes, from, std::min(starts, from + kBlockSlots));
    if (allowed < 0) break;
  }
  return block;
}

}  // namespace

Widths widthsFor(double rate) {
  uint32_t width = 0;
  for (rate *= kMargin; rate <= 0.5; rate *= 2) ++width;
  return {width, 2 * rate - 1};
}

bool appendLayer(std::span<uint64_t>& hashes, size_t depth, Widths widths, uint64_t seed,
                 Buffer& body, Error& error) {
  const uint32_t blocks = blocksFor(hashes.size(), depth);
  Band band;
  Buffer codes;
  if (!band.allocate(blocks, error) || !codes.resize(divideUp(codeBits(blocks), 8), error)) {
    return false;
  }

  size_t bumped = 0;
  for (size_t first = 0, end = 0; first < hashes.size(); first = end) {
    const uint32_t bucket = startOf(hashes[first], blocks) / kBucketStarts;
    while (end < hashes.size() && startOf(hashes[end], blocks) / kBucketStarts == bucket) ++end;
    const unsigned code = band.addBucket(hashes.subspan(first, end - first), seed);
    codes.data()[bucket / 4] |= code << (bucket % 4 * 2);
    for (size_t i = first; i < end && isBumped(codes.data(), startOf(hashes[i], blocks)); ++i) {
      hashes[bumped++] = remix(hashes[i]);
    }
  }
  hashes = hashes.first(bumped);

  const uint32_t narrowBlocks = narrowBlocksFor(codes.data(), blocks, widths.narrowShare);
  const size_t at = body.size();
  const uint64_t words = firstWord(blocks, narrowBlocks, widths.width);
  if (!body.resize(at + 16 + codes.size() + 8 * words, error)) return false;
  Writer layer(body.data() + at);
  layer.number(blocks);
  layer.number(narrowBlocks);
  layer.bytes(codes.bytes());
  band.solve(narrowBlocks, widths.width, body.data() + at + layer.size());
  return true;
}

}  // namespace bloomery::ribbon
