#include <cmath>

#include "bloomery/blocked_filter.hpp"
#include "bloomery/simd_check.hpp"
#include "fixture.hpp"

namespace bloomery::testing {
namespace {

TEST(Blocked, SimdSetsTheBitsThatScalarCodeChooses) {
  EXPECT_TRUE(checkSimd());
  const Keys keys("key-", 300);
  Error error;
  for (size_t i = 0; i < keys.size(); ++i) {
    Data expected(3 * 32);
    const auto filter = BlockedFilter::fromBits({Scheme::kXxh64}, expected, error);
    uint64_t positions[8];
    filter->positions(keys[i], positions);
    for (const uint64_t position : positions) expected[position / 8] |= 1 << position % 8;
    EXPECT_EQ(filter->add(keys[i], error), Added::kNew);
    EXPECT_EQ(filter->add(keys[i], error), Added::kMaybeKnown);
    ASSERT_EQ(copyOf(filter->cells()), expected) << i;
  }
}

// The closed form, against the plain sum over the number of keys in a block.
TEST(Blocked, ExpectedRateIsTheSumOverBlockLoads) {
  const std::pair<uint64_t, uint64_t> cases[] = {
      {2, 1}, {2, 40}, {41, 1000}, {4122, 100'000}, {1'000'000, 1000}, {1 << 25, 800'000'000}};
  for (const auto& [blocks, keys] : cases) {
    const double share = 1.0 / blocks;
    double sum = keys * share * 0x1p-32;
    double chance = std::exp(keys * std::log1p(-share));
    for (uint64_t load = 0; load <= std::min<uint64_t>(keys, 500); ++load) {
      sum += chance * std::pow(1 - std::pow(31.0 / 32, load), 8);
      chance *= (keys - load) / (load + 1.0) * share / (1 - share);
    }
    EXPECT_NEAR(BlockedFilter::expectedRate(blocks, keys) / sum, 1, 1e-3) << blocks << ", " << keys;
  }
}

TEST(Blocked, RefusesAnotherHashAndPartsOfBlocks) {
  Error error;
  EXPECT_FALSE(BlockedFilter::forCapacity({.capacity = 5, .targetRate = 0.1}, error));
  EXPECT_EQ(error.text(), "hash must be xxh64");
  EXPECT_FALSE(BlockedFilter::fromBits({Scheme::kXxh64}, Data(48), error));
  EXPECT_EQ(error.text(), "bits must be blocks of 32 bytes, with no header, got 48 bytes");
}

}  // namespace
}  // namespace bloomery::testing
