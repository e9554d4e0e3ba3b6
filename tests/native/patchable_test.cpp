#include <random>

#include "bloomery/filter_view.hpp"
#include "bloomery/patch.hpp"
#include "bloomery/patchable_filter.hpp"
#include "fixture.hpp"
#include "format/body.hpp"

namespace bloomery::testing {
namespace {

class Patchable : public ::testing::Test {
 protected:
  PatchableFilter::Pointer build(const Keys& members, const Settings& target,
                                 const Keys& excluded = {}) {
    const auto builder = PatchableBuilder::create(target, error);
    const bool fed = builder && builder->add(members.batch(), error) &&
                     builder->exclude(excluded.batch(), error);
    return fed ? builder->build(error) : nullptr;
  }

  Data patchBetween(const Data& from, const Data& to) {
    Buffer patch;
    EXPECT_TRUE(createPatch(from, to, patch, error));
    return copyOf(patch.bytes());
  }

  // Whether the patch applies. If it does, it must give `to`.
  bool leadsTo(const Data& from, const Data& patch, const Data& to) {
    Buffer result;
    if (!applyPatch(from, patch, result, error)) return false;
    EXPECT_EQ(copyOf(result.bytes()), to);
    return true;
  }

  Error error;
};

TEST_F(Patchable, OwnerAndViewFindEveryMemberAtEverySmallSize) {
  const double rates[] = {0.5, 0.3, 0.01, 1e-9};
  for (size_t count = 0; count < 700; count += 1 + count / 40) {
    const Keys members("member-", count);
    const Settings target = {.capacity = count, .targetRate = rates[count % 4]};
    const Data file = save(*build(members, target));
    const auto loaded = deserialize(file, error);
    FilterView view;
    ASSERT_TRUE(loaded && view.open(file, error)) << count;
    EXPECT_EQ(countMatches(*loaded, members), count);
    EXPECT_EQ(view.byteSize(), PatchableBuilder::plannedBytes(target, error));
    EXPECT_LE(loaded->stats().falsePositiveRate, target.targetRate);
    for (size_t i = 0; i < count; ++i) ASSERT_TRUE(view.mightContain(members[i]));
  }
}

TEST_F(Patchable, ExcludedKeysAnswerNo) {
  const Keys members("member-", 500);
  const Keys excluded("excluded-", 500);
  const auto filter = build(members, {.targetRate = 0.25}, excluded);
  EXPECT_EQ(countMatches(*filter, members), 500);
  EXPECT_EQ(countMatches(*filter, excluded), 0);
  EXPECT_NEAR(filter->exceptionCount(), 108, 35);
}

// No hash function gives these lists, but anyone can write a file that has them.
TEST_F(Patchable, AListAnswersExactlyHoweverItsPrefixesCrowd) {
  std::mt19937_64 random(1);
  for (const uint64_t spread : {uint64_t{0}, uint64_t{0xff} << 50, UINT64_MAX}) {
    for (const uint64_t start : {uint64_t{0}, uint64_t{5} << 60, UINT64_MAX}) {
      std::vector<uint64_t> hashes(1000);
      for (uint64_t& hash : hashes) hash = (start ^ (random() & spread)) >> 50 << 50;
      std::ranges::sort(hashes);
      PrefixList list(14, hashes.size());
      Data bytes(list.byteSize());
      list.write(hashes.data(), bytes.data());

      Reader body(bytes, error);
      std::vector<uint64_t> decoded(hashes.size());
      ASSERT_TRUE(list.read(body, decoded.data()) && body.finish());
      EXPECT_EQ(decoded, hashes);
      for (uint64_t prefix = 0; prefix < 1 << 14; ++prefix) {
        ASSERT_EQ(list.contains(prefix << 50), std::ranges::binary_search(hashes, prefix << 50));
      }
    }
  }
}

TEST_F(Patchable, AListHasOneEncoding) {
  const Data file = save(*build(Keys("key-", 200), {.targetRate = 0.1}));
  Data bytes(file.begin() + 80, file.end() - kChecksumBytes);
  size_t accepted = 0;
  for (size_t bit = 8 * PrefixList::kFieldBytes; bit < 8 * bytes.size(); ++bit) {
    bytes[bit / 8] ^= 1 << bit % 8;
    Reader body(bytes, error);
    PrefixList list;
    std::vector<uint64_t> decoded(200);
    if (list.read(body, decoded.data())) {
      Data again(bytes.size());
      list.write(decoded.data(), again.data());
      ASSERT_EQ(again, bytes) << bit;
      ++accepted;
    }
    bytes[bit / 8] ^= 1 << bit % 8;
  }
  EXPECT_GT(accepted, 100);
}

TEST_F(Patchable, PatchesLeadBetweenSizesAndPrecisions) {
  std::vector<Data> files;
  for (const size_t count : {0, 1, 90, 100, 700}) {
    for (const double rate : {0.5, 0.1, 1e-9}) {
      files.push_back(save(*build(Keys("key-", count), {.targetRate = rate}, Keys("other-", 20))));
    }
  }
  for (const Data& from : files) {
    for (const Data& to : files) ASSERT_TRUE(leadsTo(from, patchBetween(from, to), to));
  }
}

TEST_F(Patchable, AMalformedFileIsSentWhole) {
  const Data file = save(*build(Keys("key-", 100), {.targetRate = 0.01}));
  Data malformed = file;
  malformed[96] = 1;  // the index
  malformed = sealed(malformed);
  for (const auto& [from, to] : {std::pair(file, malformed), std::pair(malformed, file)}) {
    const Data patch = patchBetween(from, to);
    EXPECT_EQ(patch[10], 1);
    EXPECT_TRUE(leadsTo(from, patch, to));
  }
}

TEST_F(Patchable, HostileEditsAreRefused) {
  const Data from = save(*build(Keys("key-", 50), {.targetRate = 0.2}, Keys("other-", 20)));
  const Data to = save(*build(Keys("key-", 60), {.targetRate = 0.2}, Keys("other-", 30)));
  const Data patch = patchBetween(from, to);
  ASSERT_EQ(patch[10], 3);
  std::mt19937 random(1);
  size_t refused = 0;
  for (int run = 0; run < 3000; ++run) {
    Data hostile = patch;
    const size_t at = 96 + random() % (patch.size() - 128);
    const size_t count = std::min<size_t>(1 + random() % 8, patch.size() - kChecksumBytes - at);
    std::fill_n(&hostile[at], count, run % 3 == 0 ? 0xff : random());
    if (leadsTo(from, sealed(hostile), to)) continue;
    ASSERT_EQ(error.code, ErrorCode::kCorrupt);
    ++refused;
  }
  EXPECT_GT(refused, 2900);
}

}  // namespace
}  // namespace bloomery::testing
