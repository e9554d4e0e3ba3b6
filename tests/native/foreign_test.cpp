// The views of Guava's, Spark's and Go's files. tests/node/api/foreign.test.js has every real file.
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>

#include "bloomery/foreign_view.hpp"
#include "foreign/murmur3.hpp"
#include "support.hpp"

namespace bloomery::testing::foreign {

using enum ForeignFormat;

Data realFile(const std::string& name) {
  const auto folder = std::filesystem::path(__FILE__).parent_path() / "../fixtures/foreign";
  std::ifstream file(folder / (name + ".bin"), std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

// A header in hex, and then words that have every bit set.
Data fullFile(std::string header, size_t words) {
  std::erase(header, ' ');
  return fromHex(header + std::string(16 * words, 'f'));
}

ErrorCode outcome(ForeignFormat format, const Data& file) {
  ForeignView view;
  Error error;
  return view.open(format, file, error) ? ErrorCode::kNone : error.code;
}

size_t countMatches(const ForeignView& view, const std::string& prefix, int from, int count) {
  size_t matches = 0;
  for (int i = from; i < from + count; ++i) {
    matches += view.mightContain(text(prefix + std::to_string(i)));
  }
  return matches;
}

// A real file, and a series of its members.
struct Sample {
  const char* name;
  ForeignFormat format;
  uint32_t version;
  const char* prefix;
  int from;
  int count;
};

constexpr Sample kSamples[] = {
    {"guava31-strategy0-string", kGuava, 0, "o6me-", 785, 214},
    {"guava31-string", kGuava, 1, "z8Ao-", 220, 156},
    {"spark35-stat-string", kSpark, 1, "vBkg-", 279, 203},
    {"spark41-seeded-string", kSpark, 2, "0wBC-", 165, 256},
    {"go-string", kGo, 0, "dva7-", 147, 230},
};

TEST(Murmur3, MatchesKnownValues) {
  const auto [low, high] = murmur3::hash128(text("café"));
  EXPECT_EQ(low, 0xA2E7C22A053364DD);
  EXPECT_EQ(high, 0x0ACAAA4789576479);
  EXPECT_EQ(murmur3::spark32(text("café"), 0), 0x9032DE76);  // the standard hash is 241C0F08
}

TEST(Murmur3, AppendsOneAtEveryLength) {
  Data key;
  for (int size = 0; size < 70; key.push_back(251 * ++size)) {
    Data longer = key;
    longer.push_back(1);
    const auto appended = murmur3::hash128(copyOf(key), /*appendOne=*/true);
    EXPECT_EQ(appended.low, murmur3::hash128(longer).low) << size;
    EXPECT_EQ(appended.high, murmur3::hash128(longer).high) << size;
  }
}

TEST(Foreign, FindsTheMembersOfRealFiles) {
  for (const Sample& sample : kSamples) {
    SCOPED_TRACE(sample.name);
    const Data file = realFile(sample.name);
    ForeignView view;
    Error error;
    ASSERT_TRUE(view.open(sample.format, file, error)) << error.text();
    EXPECT_EQ(view.version(), sample.version);
    EXPECT_EQ(countMatches(view, sample.prefix, sample.from, sample.count), sample.count);
    EXPECT_LT(countMatches(view, "other-", 0, 1000), 100);
    EXPECT_NEAR(static_cast<double>(view.countSetBits()) / view.bitCount(), 0.5, 0.05);
  }
}

TEST(Foreign, RefusesEveryOtherLengthAndFormat) {
  for (const Sample& sample : kSamples) {
    SCOPED_TRACE(sample.name);
    Data file = realFile(sample.name);
    for (const auto other : {kGuava, kSpark, kGo}) {
      EXPECT_EQ(outcome(other, file),
                other == sample.format ? ErrorCode::kNone : ErrorCode::kWrongKind);
    }
    for (size_t size = 1; size < file.size(); ++size) {
      EXPECT_EQ(outcome(sample.format, copyOf(Bytes(file).first(size))), ErrorCode::kTruncated);
    }
    for (int extra = 0; extra < 16; ++extra) {
      file.push_back(0);
      EXPECT_EQ(outcome(sample.format, file), ErrorCode::kCorrupt);
    }
  }
}

TEST(Foreign, ChecksEveryField) {
  using enum ErrorCode;
  const struct {
    ForeignFormat format;
    const char* header;
    size_t words;
    ErrorCode code;
  } cases[] = {
      {kGuava, "01 ff 00000001", 1, kNone},
      {kGuava, "01 00 00000001", 1, kCorrupt},
      {kGuava, "01 03 00000000", 0, kCorrupt},
      {kGuava, "01 03 7fffffff", 1, kTruncated},
      {kGuava, "01 03 80000001", 1, kCorrupt},
      {kGuava, "01 03 20000001", 1, kTruncated},  // its size in bytes is 8, modulo 2^32
      {kGuava, "02 03 00000001", 1, kUnsupportedVersion},
      {kSpark, "00000001 00001000 00000001", 1, kNone},
      {kSpark, "00000001 00001001 00000001", 1, kCorrupt},
      {kSpark, "00000001 ffffffff 00000001", 1, kCorrupt},
      {kSpark, "00000002 00000000 00000007 00000001", 1, kCorrupt},
      {kSpark, "00000002 00000003 00000007 ffffffff", 1, kCorrupt},
      {kSpark, "00000000 00000003 00000001", 1, kCorrupt},
      {kSpark, "00000003 00000003 00000001", 1, kUnsupportedVersion},
      {kGo, "0000000000000041 0000000000001000 0000000000000041", 2, kNone},
      {kGo, "0000000000000040 0000000100000001 0000000000000040", 1, kCorrupt},
      {kGo, "0000000000000000 0000000000000003 0000000000000040", 1, kCorrupt},
      {kGo, "0000000000000040 0000000000000003 0000000000000000", 0, kCorrupt},
      {kGo, "0000000000000040 0000000000000003 ffffffffffffffff", 0, kCorrupt},
      {kGo, "0000000000000040 0000000000000003 4000000000000000", 1, kCorrupt},  // little-endian
      {kGo, "", 0, kNotAFilter},
  };
  for (const auto& [format, header, words, code] : cases) {
    EXPECT_EQ(outcome(format, fullFile(header, words)), code) << header;
  }
}

TEST(Foreign, CountsPositionsPastGosArrayAsClear) {
  const auto matchesOf = [](const char* header) {
    const Data file = fullFile(header, 1);
    ForeignView view;
    Error error;
    EXPECT_TRUE(view.open(kGo, file, error));
    return countMatches(view, "key-", 0, 4000);
  };
  EXPECT_EQ(matchesOf("0000000000000020 0000000000000001 0000000000000040"), 4000);
  EXPECT_NEAR(matchesOf("0000000000000040 0000000000000001 0000000000000020"), 2000, 150);
  EXPECT_NEAR(matchesOf("0000000000000100 0000000000000001 0000000000000040"), 1000, 150);
}

}  // namespace bloomery::testing::foreign
