#include "bloomery/scalable_filter.hpp"
#include "fixture.hpp"

namespace bloomery::testing {
namespace {

FOR_EACH_SCHEME(Scalable);

TEST_P(Scalable, GrowsAndStaysOnTarget) {
  const Keys members("member-", 5000);
  const auto filter = ScalableFilter::create(target(10, 0.02), error);
  EXPECT_EQ(filter->byteSize(), ScalableFilter::plannedBytes(target(10, 0.02), error));
  ASSERT_TRUE(filter->addMany(members.batch(), error));
  EXPECT_EQ(filter->stageCount(), 9);
  EXPECT_EQ(countMatches(*filter, members), members.size());
  EXPECT_LT(countMatches(*filter, Keys("other-", 10'000)), 200);
  EXPECT_LT(filter->stats().falsePositiveRate, 0.02);
}

TEST_P(Scalable, KnownKeysUseNoCapacity) {
  const Keys keys("key-", 10);
  const auto filter = ScalableFilter::create(target(10, 1e-6), error);
  for (int round = 0; round < 3; ++round) ASSERT_TRUE(filter->addMany(keys.batch(), error));
  EXPECT_EQ(filter->stageCount(), 1);
  EXPECT_EQ(filter->add(text("one more"), error), Added::kNew);
  EXPECT_EQ(filter->stageCount(), 2);
}

TEST_P(Scalable, ABatchThatIsNotKeptLeavesNoTrace) {
  const auto filter = ScalableFilter::create(target(5000, 0.01), error);
  ASSERT_TRUE(filter->addMany(Keys("earlier-", 4990).batch(), error));
  const Data before = save(*filter);
  for (const size_t count : {11, 20'000}) {
    filter->beginBatch(2 * count);
    ASSERT_TRUE(filter->addPart(Keys("a-", count).batch(), error));
    ASSERT_TRUE(filter->addPart(Keys("b-", count).batch(), error));
    EXPECT_GT(filter->stageCount(), 1);
    filter->endBatch(false);
    EXPECT_EQ(save(*filter), before) << count;
  }
}

TEST_P(Scalable, BatchesAndReloadsLeaveNoTrace) {
  const Keys keys("key-", 100);
  const auto batched = ScalableFilter::create(target(1, 0.01), error);
  Data file = save(*batched);
  ASSERT_TRUE(batched->addMany(keys.batch(), error));
  for (size_t i = 0; i < keys.size(); ++i) {
    const auto loaded = deserialize(file, error);
    ASSERT_TRUE(loaded) << error.subject;
    static_cast<ScalableFilter&>(*loaded).add(keys[i], error);
    file = save(*loaded);
  }
  EXPECT_EQ(file, save(*batched));
}

}  // namespace
}  // namespace bloomery::testing
