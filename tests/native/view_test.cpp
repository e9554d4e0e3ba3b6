#include "bloomery/blocked_filter.hpp"
#include "bloomery/counting_filter.hpp"
#include "bloomery/filter_view.hpp"
#include "bloomery/static_filter.hpp"
#include "fixture.hpp"

namespace bloomery::testing {
namespace {

void expectViewAgrees(const Filter& filter, const Keys& members) {
  // At an odd address, as a file inside another buffer may be.
  Data padded = save(filter);
  padded.insert(padded.begin(), 0);
  Error error;
  FilterView view;
  ASSERT_TRUE(view.open(Bytes(padded).subspan(1), error)) << error.text();
  EXPECT_EQ(view.kind(), filter.kind());
  EXPECT_EQ(view.byteSize(), filter.byteSize());
  for (size_t i = 0; i < members.size(); ++i) ASSERT_TRUE(view.mightContain(members[i])) << i;
  const Keys others("other-", 2000);
  const Data expected = answers(filter, others);
  for (size_t i = 0; i < others.size(); ++i) ASSERT_EQ(view.mightContain(others[i]), expected[i]);
  EXPECT_LT(countMatches(filter, others), 300);
}

FOR_EACH_SCHEME(View);

TEST_P(View, AnswersAsABloomFilterDoes) {
  const Keys members("member-", 500);
  const auto filter = BloomFilter::forCapacity(target(500, 0.1), error);
  ASSERT_TRUE(filter->addMany(members.batch(), error));
  expectViewAgrees(*filter, members);
}

TEST_P(View, RefusesAKindThatHasNone) {
  FilterView view;
  EXPECT_FALSE(view.open(save(*CountingFilter::forCapacity(target(5, 0.1), error)), error));
  EXPECT_EQ(error.code, ErrorCode::kWrongKind);
}

TEST(Xxh64View, AnswersAsBlockedAndStaticFiltersDo) {
  const Keys members("member-", 500);
  const Settings target = {Scheme::kXxh64, KeyRule::kExact, kSalt, 500, 0.1};
  Error error;
  const auto blocked = BlockedFilter::forCapacity(target, error);
  ASSERT_TRUE(blocked->addMany(members.batch(), error));
  expectViewAgrees(*blocked, members);
  const auto builder = StaticBuilder::create(target, error);
  ASSERT_TRUE(builder->add(members.batch(), error));
  expectViewAgrees(*builder->build(error), members);
}

}  // namespace
}  // namespace bloomery::testing
