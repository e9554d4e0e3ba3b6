#include "bloomery/bloom_filter.hpp"
#include "fixture.hpp"

namespace bloomery::testing {
namespace {

TEST(ErrorText, HasItsSubjectAndValuesFilledIn) {
  Error error;
  EXPECT_EQ(error.text(), "");
  EXPECT_FALSE(BloomFilter::create({}, {0, 1}, error));
  EXPECT_EQ(error.text(), "bitCount must be from 1 to 8589934592, got 0");
  EXPECT_FALSE(BloomFilter::forCapacity({.capacity = 1, .targetRate = 1.1}, error));
  EXPECT_EQ(error.text(), "falsePositiveRate must be above 0 and below 1, got 1.1");
}

}  // namespace
}  // namespace bloomery::testing
