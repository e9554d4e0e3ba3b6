#include "bloomery/patch.hpp"

#include <random>

#include "fixture.hpp"
#include "handmade.hpp"

namespace bloomery::testing {
namespace {

Data bloomFile(const Data& bits) {
  return Handmade::filter(1, 2).numbers({8 * bits.size(), 1}).bytes(bits).file();
}

Data diff(const Data& from, const Data& to) {
  Buffer patch;
  Error error;
  EXPECT_TRUE(createPatch(from, to, patch, error));
  return copyOf(patch.bytes());
}

Data patched(const Data& file, const Data& patch) {
  Buffer result;
  Error error;
  EXPECT_TRUE(applyPatch(file, patch, result, error)) << error.message << ": " << error.subject;
  return copyOf(result.bytes());
}

ErrorCode patchError(const Data& file, const Data& patch) {
  Buffer result;
  Error error;
  EXPECT_FALSE(applyPatch(file, patch, result, error));
  return error.code;
}

Handmade patchHeader(uint8_t mode, const Data& base, const Data& result) {
  return Handmade("89424c500d0a1a0a0100")
      .bytes({mode})
      .bytes(Data(13))
      .bytes(copyOf(checksumOf(base)))
      .bytes(copyOf(checksumOf(result)))
      .numbers({result.size()});
}

// Values and their widths, lowest bit first.
Data bitStream(std::initializer_list<std::pair<uint64_t, unsigned>> fields) {
  Data bytes;
  size_t at = 0;
  for (const auto& [value, width] : fields) {
    for (unsigned bit = 0; bit < width; ++bit, ++at) {
      bytes.resize(at / 8 + 1);
      bytes[at / 8] |= (value >> bit & 1) << at % 8;
    }
  }
  return bytes;
}

class Patch : public ::testing::Test {
 protected:
  const Data base = bloomFile({0b0001});
  const Data next = bloomFile({0b0100});
  const Handmade delta = patchHeader(2, base, next);
};

// Before the array, the base has 29 ones and 739 zeros. A first gap has 5 low bits.
TEST_F(Patch, DeltaIsAsSpecified) {
  const Data body = bitStream({{1, 36}, {1 << 23, 24}, {740 % 32, 5}, {1, 36}, {1, 1}, {29, 5}});
  EXPECT_EQ(patched(base, delta.bytes(body).file()), next);
  EXPECT_EQ(diff(base, next), delta.bytes(body).file());
}

TEST_F(Patch, AnyGapMayBeWrittenRaw) {
  const Data body = bitStream({{1, 36}, {1 << 24, 25}, {740, 36}, {1, 36}, {1, 1}, {29, 5}});
  EXPECT_EQ(patched(base, delta.bytes(body).file()), next);
}

TEST_F(Patch, WholeModeIsAsSpecified) {
  const Handmade whole = patchHeader(1, base, next).bytes({next.begin(), next.end() - 32});
  EXPECT_EQ(patched(base, whole.file()), next);
  EXPECT_EQ(patchError(base, whole.bytes({0}).file()), ErrorCode::kCorrupt);
}

TEST_F(Patch, ReplayIsHarmlessAndASkipIsNoticed) {
  const Data patch = diff(base, next);
  EXPECT_EQ(patched(next, patch), next);
  EXPECT_EQ(patchError(bloomFile({0b1000}), patch), ErrorCode::kWrongBase);
  EXPECT_EQ(patchError({}, patch), ErrorCode::kWrongBase);
  EXPECT_EQ(patchError(base, next), ErrorCode::kNotAFilter);
}

TEST_F(Patch, OutputMayBeTheBufferThatHoldsAnInput) {
  Buffer file;
  Buffer patch;
  Error error;
  ASSERT_TRUE(file.assign(base, error) && patch.assign(next, error));
  ASSERT_TRUE(createPatch(base, patch.bytes(), patch, error));
  for (int round = 0; round < 2; ++round) {
    ASSERT_TRUE(applyPatch(file.bytes(), patch.bytes(), file, error));
    EXPECT_EQ(copyOf(file.bytes()), next);
  }
}

TEST_F(Patch, RefusesEveryFlipAndCut) {
  Data patch = diff(base, next);
  for (size_t bit = 0; bit < 8 * patch.size(); ++bit) {
    patch[bit / 8] ^= 1 << bit % 8;
    patchError(base, patch);
    patch[bit / 8] ^= 1 << bit % 8;
  }
  for (size_t size = 1; size < patch.size(); ++size) {
    EXPECT_EQ(patchError(base, copyOf({patch.data(), size})), ErrorCode::kTruncated);
  }
}

TEST_F(Patch, RefusesWrongFieldsUnderARightChecksum) {
  const uint64_t most = (uint64_t{1} << 36) - 1;
  const Handmade noChange = delta.bytes(Data(9));
  for (const Handmade& bad :
       {delta, noChange, noChange.with(88, 0), noChange.with(88, 1 << 30),
        noChange.with(88, UINT64_MAX), delta.bytes(bitStream({{most, 36}})),
        delta.bytes(bitStream({{1, 36}, {1 << 24, 25}, {most, 36}, {0, 36}}))}) {
    EXPECT_EQ(patchError(base, bad.file()), ErrorCode::kCorrupt);
  }
  for (size_t offset = 8; offset < 16; ++offset) {
    EXPECT_EQ(patchError(base, noChange.with<uint8_t>(offset, 4).file()),
              ErrorCode::kUnsupportedVersion);
  }
}

TEST_F(Patch, JoinsAnyTwoFiles) {
  std::minstd_rand random(1);
  std::vector<Data> files;
  for (const size_t size : {1, 7, 8, 9, 300, 9000}) {
    for (const unsigned percentSet : {0, 2, 50, 100}) {
      Data bits(size);
      for (size_t bit = 0; bit < 8 * size; ++bit) {
        bits[bit / 8] |= (random() % 100 < percentSet ? 1 : 0) << bit % 8;
      }
      files.push_back(bloomFile(bits));
    }
  }
  for (const Data& from : files) {
    for (const Data& to : files) {
      const Data patch = diff(from, to);
      ASSERT_LE(patch.size(), to.size() + 96);
      ASSERT_EQ(patched(from, patch), to);
    }
  }
}

}  // namespace
}  // namespace bloomery::testing
