#include <cmath>

#include "fixture.hpp"
#include "handmade.hpp"

namespace bloomery::testing {
namespace {

using enum ErrorCode;

// Each kind's smallest useful file. The comments give the offsets of the body's fields.
// 80 m, 88 k, 96 bits: those of the key "a".
const Handmade kBloomFile = Handmade::filter(1, 1).numbers({4, 3}).bytes({0x0b});
// 80 m, 88 k, 96 counters.
const Handmade kCountingFile = Handmade::filter(2, 2).numbers({3, 1}).bytes({0xf1, 0x02});
// 80 stages, 88 keys, 96 m, 104 k, 112 bits.
const Handmade kScalableFile = Handmade::filter(3, 2, 1, 0.5).numbers({1, 1, 64, 2, 0b11});
// 80 generations, 88 period, 96 openedAt, 104 changedAt, 112 m, 120 k; 128 and 144 key count,
// 136 and 152 closedAt; 160 bits.
const Handmade kRotatingFile =
    Handmade::filter(4, 2, 5, 0.5).numbers({2, 10, 100, 109, 7, 1, 1, 0, 5, 100}).bytes({1, 0x7f});
// 80 seed, 88 width, 96 layers, 104 blocks, 112 narrow blocks, 120 codes, 121 words, 129
// exceptions.
const Handmade kStaticFile =
    Handmade::filter(5, 2, 1, 0.5).numbers({0, 1, 1, 1, 1}).bytes({0}).numbers({0, 7, 8});
// 80 m, 88 k, 96 bits.
const Handmade kBlockedFile = Handmade::filter(6, 2).numbers({256, 8, 1, 2, 3, 4});
// 80 precision, 88 key count, 96 index, 100 low parts and buckets, 109 exceptions.
const Handmade kPatchableFile = Handmade::filter(7, 2, 0, 0.5)
                                    .numbers({3, 3})
                                    .bytes({0, 0, 0, 0, 0x33, 0x02})
                                    .bytes(Data(7))
                                    .numbers({7, 8});
const Handmade kEveryKind[] = {kBloomFile,  kCountingFile, kScalableFile, kRotatingFile,
                               kStaticFile, kBlockedFile,  kPatchableFile};

ErrorCode readError(Bytes file) {
  Error error;
  const bool loaded = deserialize(file, error) != nullptr;
  EXPECT_EQ(loaded, error.code == kNone);
  return error.code;
}

// The field that the reader blames.
std::string impossible(const Handmade& made) {
  Error error;
  if (deserialize(made.file(), error)) return "(it loads)";
  return error.code == kCorrupt ? error.subject : error.message;
}

TEST(Reader, LoadsEveryKindAndSavesTheSameBytes) {
  int kind = 0;
  for (const Handmade& made : kEveryKind) {
    Error error;
    const auto filter = deserialize(made.file(), error);
    ASSERT_TRUE(filter) << error.subject;
    EXPECT_EQ(static_cast<int>(filter->kind()), ++kind);
    EXPECT_EQ(save(*filter), made.file());
  }
}

TEST(Reader, TakesEachHeaderFieldFromItsPlace) {
  Error error;
  EXPECT_TRUE(deserialize(kBloomFile.file(), error)->mightContain(text("a")));
  const Handmade full = kBloomFile.with<uint8_t>(12, 2).with<uint8_t>(13, 3).with<Salt>(24, kSalt);
  const auto filter = deserialize(
      full.with(40, 0).with(48, kMaxWhole).with(56, 9).with<double>(64, 0.25).file(), error);
  ASSERT_TRUE(filter);
  EXPECT_EQ(filter->settings().keyRule, KeyRule::kCaseless);
  EXPECT_EQ(filter->settings().salt, kSalt);
  EXPECT_EQ(filter->stamp().generation, 0);
  EXPECT_EQ(filter->stamp().asOf, kMaxWhole);
  EXPECT_EQ(filter->settings().capacity, 9);
  EXPECT_EQ(filter->settings().targetRate, 0.25);
}

TEST(Reader, RefusesEveryFlipCutAndExtraByte) {
  for (const Handmade& made : kEveryKind) {
    Data file = made.file();
    for (size_t bit = 0; bit < 8 * file.size(); ++bit) {
      file[bit / 8] ^= 1 << bit % 8;
      ASSERT_NE(readError(file), kNone) << bit;
      file[bit / 8] ^= 1 << bit % 8;
    }
    for (size_t size = 1; size < file.size(); ++size) {
      ASSERT_EQ(readError(copyOf({file.data(), size})), kTruncated) << size;
    }
    file.push_back(0);
    EXPECT_EQ(readError(file), kCorrupt);
  }
}

TEST(Reader, RefusesBodiesOfTheWrongLengthUnderARightChecksum) {
  for (const Handmade& made : kEveryKind) {
    EXPECT_EQ(impossible(made.bytes({0})), "length");
    const Data file = made.file();
    // A static or patchable filter is still whole without its last exceptions.
    const size_t needed = file.size() - (file[10] == 5 || file[10] == 7 ? 16 : 0);
    for (size_t size = 112; size < needed; ++size) {
      ASSERT_EQ(readError(sealed(copyOf({file.data(), size}))), kCorrupt) << size;
    }
  }
}

TEST(Reader, RefusesAStatedLengthThatIsWrong) {
  Data file = kBloomFile.file();
  for (const uint64_t length : {uint64_t{0}, uint64_t{112}, uint64_t{130}, UINT64_MAX}) {
    store(&file[16], length);
    repairChecksum(file);
    EXPECT_EQ(readError(file), length > file.size() ? kTruncated : kCorrupt);
  }
}

TEST(Reader, KnowsOtherFilesAndLaterVersions) {
  EXPECT_EQ(readError({}), kNotAFilter);
  EXPECT_EQ(readError(text("<!doctype html>")), kNotAFilter);
  const std::pair<size_t, uint8_t> unknown[] = {{8, 0},  {8, 2},  {9, 1},  {10, 0}, {10, 8},
                                                {11, 0}, {11, 3}, {12, 7}, {13, 4}, {14, 1},
                                                {15, 1}, {72, 1}, {79, 1}};
  for (const auto& [offset, value] : unknown) {
    EXPECT_EQ(readError(kBloomFile.with<uint8_t>(offset, value).file()), kUnsupportedVersion)
        << offset;
  }
}

TEST(Reader, ChecksTheHeader) {
  for (const size_t offset : {40, 48}) {
    EXPECT_EQ(impossible(kBloomFile.with(offset, 1)), "stamp");
    EXPECT_EQ(impossible(kBloomFile.with<uint8_t>(13, 3).with(offset, kMaxWhole + 1)), "stamp");
  }
  EXPECT_EQ(impossible(kBloomFile.with(56, kMaxWhole + 1)), "capacity");
  for (const double rate : {1.0, -0.0, -0.5, std::nan(""), HUGE_VAL}) {
    EXPECT_EQ(impossible(kBloomFile.with<double>(64, rate)), "target rate");
  }
}

TEST(Reader, ChecksBloomAndCountingBodies) {
  EXPECT_EQ(impossible(kBloomFile.with(80, 0)), "bitCount");
  EXPECT_EQ(impossible(kBloomFile.with(80, 2 * kMaxBits)), "bitCount");
  EXPECT_EQ(impossible(kBloomFile.with(80, kMaxBits)), "length");
  EXPECT_EQ(impossible(kBloomFile.with(80, 6)), "bitCount");
  EXPECT_EQ(impossible(kBloomFile.with(88, 0)), "hashCount");
  EXPECT_EQ(impossible(kBloomFile.with(88, 5)), "hashCount");
  EXPECT_EQ(impossible(kBloomFile.with<uint8_t>(96, 0x1b)), "padding");
  EXPECT_EQ(impossible(kCountingFile.with(80, kMaxBits / 4 + 1)), "bitCount");
  EXPECT_EQ(impossible(kCountingFile.with<uint8_t>(97, 0x12)), "padding");
}

TEST(Reader, ChecksBlockedBodies) {
  EXPECT_EQ(impossible(kBlockedFile.with<uint8_t>(11, 1)), "shape");
  EXPECT_EQ(impossible(kBlockedFile.with(80, 255)), "shape");
  EXPECT_EQ(impossible(kBlockedFile.with(88, 7)), "shape");
  EXPECT_EQ(impossible(kBlockedFile.with(80, 512)), "length");
}

TEST(Reader, ChecksScalableBodies) {
  EXPECT_EQ(impossible(kScalableFile.with(56, 0)), "capacity");
  EXPECT_EQ(impossible(kScalableFile.with(56, kMaxBits / 4 + 1)), "capacity");
  EXPECT_EQ(impossible(kScalableFile.with(64, 0)), "target rate");
  EXPECT_EQ(impossible(kScalableFile.with(80, 0)), "stage count");
  EXPECT_EQ(impossible(kScalableFile.with(80, 33)), "stage count");
  EXPECT_EQ(impossible(kScalableFile.with(88, 2)), "key count");
  // Else one more key would make these few bytes allocate hundreds of megabytes.
  EXPECT_EQ(impossible(kScalableFile.with(56, 100'000'000).with(88, 100'000'000)), "stage size");
  EXPECT_EQ(impossible(kScalableFile.with<double>(64, 1e-15)), "stage size");
}

TEST(Reader, ChecksRotatingBodies) {
  EXPECT_EQ(impossible(kRotatingFile.with(56, 0)), "capacity");
  EXPECT_EQ(impossible(kRotatingFile.with(64, 0)), "target rate");
  EXPECT_EQ(impossible(kRotatingFile.with(80, 1)), "generation count");
  EXPECT_EQ(impossible(kRotatingFile.with(80, 1025)), "generation count");
  EXPECT_EQ(impossible(kRotatingFile.with(88, 0)), "time");
  EXPECT_EQ(impossible(kRotatingFile.with(104, 99)), "time");
  EXPECT_EQ(impossible(kRotatingFile.with(104, 110)), "time");
  EXPECT_EQ(impossible(kRotatingFile.with(112, kMaxBits)), "bitCount");
  EXPECT_EQ(impossible(kRotatingFile.with(128, 0)), "key count");
  EXPECT_EQ(impossible(kRotatingFile.with(136, 1)), "time");
  EXPECT_EQ(impossible(kRotatingFile.with(144, 6)), "key count");
  EXPECT_EQ(impossible(kRotatingFile.with(152, 101)), "time");
  EXPECT_EQ(impossible(kRotatingFile.with<uint8_t>(161, 0xff)), "padding");
}

TEST(Reader, ChecksPatchableBodies) {
  EXPECT_EQ(impossible(kPatchableFile.with<uint8_t>(11, 1)), "hash scheme");
  EXPECT_EQ(impossible(kPatchableFile.with<double>(64, 0.6)), "target rate");
  EXPECT_EQ(impossible(kPatchableFile.with<double>(64, 0.37)), "precision");
  EXPECT_EQ(impossible(kPatchableFile.with(80, 0)), "precision");
  EXPECT_EQ(impossible(kPatchableFile.with(80, 58)), "precision");
  EXPECT_EQ(impossible(kPatchableFile.with(88, 5)), "key count");
  EXPECT_EQ(impossible(kPatchableFile.with(80, 57).with(88, 100'000'001)), "key count");
  EXPECT_EQ(impossible(kPatchableFile.with(80, 57).with(88, 100'000'000)), "length");
  EXPECT_EQ(impossible(kPatchableFile.with<uint8_t>(96, 1)), "list of prefixes");
  EXPECT_EQ(impossible(kPatchableFile.with<uint8_t>(100, 0x31)), "list of prefixes");
  EXPECT_EQ(impossible(kPatchableFile.with<uint8_t>(108, 0x80)), "list of prefixes");
  EXPECT_EQ(impossible(kPatchableFile.with(109, 8)), "exception order");
}

TEST(Reader, ChecksStaticBodies) {
  EXPECT_EQ(impossible(kStaticFile.with<uint8_t>(11, 1)), "hash scheme");
  EXPECT_EQ(impossible(kStaticFile.with(56, 0)), "key count");
  EXPECT_EQ(impossible(kStaticFile.with<double>(64, 0.6)), "target rate");
  EXPECT_EQ(impossible(kStaticFile.with(88, 0)), "width");
  EXPECT_EQ(impossible(kStaticFile.with(88, 31)), "width");
  EXPECT_EQ(impossible(kStaticFile.with(96, 33)), "layer count");
  EXPECT_EQ(impossible(kStaticFile.with(104, 0)), "block count");
  EXPECT_EQ(impossible(kStaticFile.with(104, (1 << 22) + 1)), "block count");
  EXPECT_EQ(impossible(kStaticFile.with(104, 1 << 22)), "length");
  EXPECT_EQ(impossible(kStaticFile.with(112, 2)), "block count");
  EXPECT_EQ(impossible(kStaticFile.with<uint8_t>(120, 4)), "padding");
  EXPECT_EQ(impossible(kStaticFile.with(129, 8)), "exception order");
}

}  // namespace
}  // namespace bloomery::testing
