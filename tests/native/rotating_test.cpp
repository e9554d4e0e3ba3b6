#include <random>

#include "bloomery/rotating_filter.hpp"
#include "fixture.hpp"

namespace bloomery::testing {
namespace {

FOR_EACH_SCHEME(Rotating);

TEST_P(Rotating, KeyOutlastsAllRotationsButTheLast) {
  for (const Rotation rotation : {Rotation{2}, Rotation{5}, Rotation{2, 100}, Rotation{5, 100}}) {
    const auto filter = RotatingFilter::create(target(10, 1e-6), rotation, 0, error);
    filter->add(text("key"), error);
    for (uint64_t turns = 1; turns <= rotation.generations; ++turns) {
      filter->rotate();
      EXPECT_EQ(filter->mightContain(text("key")), turns < rotation.generations) << turns;
    }
  }
}

TEST_P(Rotating, AddingAgainRenews) {
  const auto filter = RotatingFilter::create(target(10, 1e-6), {}, 0, error);
  EXPECT_EQ(filter->add(text("key"), error), Added::kNew);
  filter->rotate();
  EXPECT_EQ(filter->add(text("key"), error), Added::kMaybeKnown);
  filter->rotate();
  EXPECT_TRUE(filter->mightContain(text("key")));
}

TEST_P(Rotating, ForgetsOnTimeHoweverLongItSlept) {
  for (const uint64_t now : {uint64_t{0}, uint64_t{1299}, uint64_t{1300}, kMaxWhole}) {
    const auto filter = RotatingFilter::create(target(10, 1e-6), {3, 100}, 1000, error);
    filter->add(text("key"), error);
    filter->advanceTo(now);
    EXPECT_EQ(filter->mightContain(text("key")), now < 1300) << now;
  }
}

TEST_P(Rotating, ResumesAfterItsClockIsCorrected) {
  constexpr uint64_t kYear = 365 * 86'400'000ULL;
  const auto filter = RotatingFilter::create(target(10, 1e-6), {2, 100}, 1000, error);
  filter->advanceTo(1000 + kYear);
  filter->add(text("key"), error);
  for (const uint64_t now : {1000, 1099, 1200}) {
    filter->advanceTo(now);
    EXPECT_EQ(filter->mightContain(text("key")), now < 1200) << now;
    EXPECT_TRUE(deserialize(save(*filter), error)) << error.text();
  }
}

// Bursts, pauses and reloads at random, against the promise itself.
TEST_P(Rotating, KeepsItsPromiseWhenCountAndClockTakeTurns) {
  constexpr uint64_t kCapacity = 4;
  constexpr uint64_t kPeriod = 100;
  std::minstd_rand random(1);
  const Keys keys("key-", 1500);
  for (const uint64_t generations : {2, 3, 5}) {
    std::unique_ptr<Filter> owner =
        RotatingFilter::create(target(kCapacity, 1e-7), {generations, kPeriod}, 0, error);
    std::vector<uint64_t> addedAt;
    for (uint64_t now = 0; addedAt.size() < keys.size();) {
      if (random() % 40 == 0) owner = deserialize(save(*owner), error);
      ASSERT_TRUE(owner) << error.subject;
      auto& filter = static_cast<RotatingFilter&>(*owner);
      const bool pauses = !addedAt.empty() && random() % 6 == 0;
      if (pauses) now += random() % (kPeriod + 20);
      filter.advanceTo(now);
      if (!pauses) {
        filter.add(keys[addedAt.size()], error);
        addedAt.push_back(now);
      }
      const size_t newest = addedAt.size() - 1;
      for (size_t age = 0; age <= std::min(newest, (generations - 1) * kCapacity); ++age) {
        if (now - addedAt[newest - age] >= (generations - 1) * kPeriod) break;
        ASSERT_TRUE(filter.mightContain(keys[newest - age])) << newest << ", " << age;
      }
      if (newest > 2 * generations * kCapacity) {
        ASSERT_FALSE(filter.mightContain(keys[newest - 2 * generations * kCapacity]));
      }
    }
  }
}

TEST_P(Rotating, RefusesGenerationsAndTimesOutOfRange) {
  for (const Rotation bad : {Rotation{1}, Rotation{1025}, Rotation{2, kMaxWhole + 1}}) {
    Error reason;
    EXPECT_FALSE(RotatingFilter::create(target(10, 0.01), bad, 0, reason));
    EXPECT_EQ(reason.code, ErrorCode::kInvalidArgument);
  }
}

}  // namespace
}  // namespace bloomery::testing
