#include "bloomery/blocked_filter.hpp"

#include "kinds/blocked_view.hpp"
#include "kinds/owner_type.hpp"
#include "schemes/xxh64.hpp"

namespace bloomery {

using split_block::kBytes;
using split_block::kWords;

namespace {

// A non-member also matches if a key in its block has the same low half of the hash.
double rateFloor(double keyCount, double blockCount) { return keyCount / blockCount * 0x1p-32; }

// Each path must agree with the bits that scalar code chooses.
bool checkSimd() {
  constexpr uint32_t kHash = 107;  // its bits include the first and the last of a word
  const Digest digests[2] = {{kHash, 0}, {1, 0}};
  uint8_t block[kBytes] = {};
  uint8_t answers[2];
  split_block::insertMany(block, kBytes, digests, 1);
  split_block::markMatches(block, kBytes, digests, 2, answers);
  for (size_t i = 0; i < kWords; ++i) {
    const uint32_t bit = split_block::bitNumber(split_block::kMultipliers[i] * kHash);
    if (load<uint32_t>(block + 4 * i) != 1U << bit) return false;
  }
  return answers[0] > answers[1] && split_block::contains(block, kBytes, kHash);
}

}  // namespace

constinit const OwnerType kBlockedOwner = ownerType<BlockedFilter>(checkSimd);

// A block that holds i keys matches with chance (1 - (31/32)^i)^8, and i is binomial. Expanding the
// power leaves eight terms, one for each number j of words in which the bit is clear.
double BlockedFilter::expectedRate(uint64_t blockCount, uint64_t keyCount) {
  double rate = rateFloor(real(keyCount), real(blockCount));
  double weight = -1;  // (-1)^(j + 1) times 8 choose j
  for (size_t j = 1; j <= kWords; ++j) {
    weight *= -real(kWords + 1 - j);
    weight /= real(j);
    rate += weight * atLeastOnce(atLeastOnce(1.0 / 32, j) / real(blockCount), keyCount);
  }
  return rate;
}

uint64_t BlockedFilter::plannedBytes(const Settings& target, Error& error) {
  if (!checkTarget(target, error)) return 0;
  constexpr uint64_t kTooMany = kMaxBits / 8 / kBytes + 1;
  const uint64_t blockCount = smallestUpTo(kTooMany, [&](uint64_t count) {
    return expectedRate(count, target.capacity) <= target.targetRate * Xxh64Scheme::kMargin;
  });
  if (blockCount < kTooMany) return kBytes * blockCount;
  outOfReach(target, error);
  return 0;
}

BlockedFilter::Pointer BlockedFilter::create(const Settings& settings, uint64_t byteSize,
                                             Error& error) {
  if (settings.scheme != Scheme::kXxh64) {
    return error.set(ErrorCode::kInvalidArgument, "hash must be xxh64");
  }
  auto filter = make<BlockedFilter>(error, settings, Shape{8 * byteSize, kWords});
  return filter && filter->allocate(1, error) ? std::move(filter) : nullptr;
}

BlockedFilter::Pointer BlockedFilter::forCapacity(const Settings& target, Error& error) {
  const uint64_t byteSize = plannedBytes(target, error);
  return byteSize != 0 ? create(target, byteSize, error) : nullptr;
}

BlockedFilter::Pointer BlockedFilter::fromBits(const Settings& settings, Bytes bits, Error& error) {
  if (bits.empty() || bits.size() % kBytes != 0) {
    return error.set(ErrorCode::kInvalidArgument,
                     "bits must be blocks of 32 bytes, with no header, got % bytes",
                     real(bits.size()));
  }
  auto filter = create(settings, bits.size(), error);
  if (filter) std::copy(bits.begin(), bits.end(), filter->mutableCells());
  return filter;
}

BlockedFilter::Pointer BlockedFilter::read(const Settings& settings, Reader& body, Error& error) {
  BlockedView view;
  return view.read(settings, body) ? fromBits(settings, view.bits, error) : nullptr;
}

// Blocks fill unevenly, so the rate is summed block by block.
Stats BlockedFilter::stats() const {
  Stats stats = estimate(scheme(), shape(), bit_array::countSetBits(cells()), settings().capacity);
  double sum = 0;
  for (size_t at = 0; at < cells().size();) {
    double chance = 1;
    do {
      chance *= std::popcount(load<uint32_t>(&cells()[at])) / 32.0;
    } while ((at += 4) % kBytes != 0);
    sum += chance;
  }
  const double blockCount = real(cells().size() / kBytes);
  stats.falsePositiveRate =
      std::min(1.0, sum / blockCount + rateFloor(stats.estimatedCount, blockCount));
  return stats;
}

void BlockedFilter::positions(Bytes key, uint64_t* positions) const {
  const uint64_t hash = hasher().hash(key).low;
  uint64_t word = uint64_t{8} * split_block::blockOffset(hash, cells().size());
  for (const uint32_t multiplier : split_block::kMultipliers) {
    *positions++ = word + split_block::bitNumber(multiplier * static_cast<uint32_t>(hash));
    word += 32;
  }
}

std::unique_ptr<BitFilter> BlockedFilter::emptyCopy(const Settings& settings, Error& error) const {
  return create(settings, cells().size(), error);
}

bool BlockedFilter::contains(const Digest& digest) const {
  return split_block::contains(cells().data(), cells().size(), digest.low);
}

void BlockedFilter::markMatches(Digests digests, uint8_t* answers) const {
  split_block::markMatches(cells().data(), cells().size(), digests.data(), digests.size(), answers);
}

Added BlockedFilter::insert(const Digest& digest, Error& /*error*/) {
  return split_block::insertMany(mutableCells(), cells().size(), &digest, 1) ? Added::kNew
                                                                             : Added::kMaybeKnown;
}

bool BlockedFilter::insertAll(Digests digests, Error& /*error*/) {
  split_block::insertMany(mutableCells(), cells().size(), digests.data(), digests.size());
  return true;
}

}  // namespace bloomery
