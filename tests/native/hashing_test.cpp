#include <ref/blake2.h>
#include <testvectors/blake2-kat.h>

#include <numeric>
#include <random>

#include "fixture.hpp"
#include "schemes/schemes.hpp"

namespace bloomery::testing {
namespace {

// Exactly `size` bytes on the heap, so that ASan sees a read past either end.
Data noise(size_t size, unsigned seed) {
  std::minstd_rand random(seed * 1000 + size + 1);
  Data bytes(size);
  for (uint8_t& byte : bytes) byte = random() >> 8;
  return bytes;
}

std::string hexOf(const Digest& digest) {
  return toHex({reinterpret_cast<const uint8_t*>(&digest), sizeof digest});
}

std::string referenceHex(Bytes key, const Salt& salt, size_t digestBytes = 16) {
  Data digest(digestBytes);
  blake2bReference(key, salt, digest);
  return toHex(digest);
}

void expectPairMatches(size_t firstSize, size_t secondSize, const Salt& salt) {
  const Data first = noise(firstSize, 1);
  const Data second = noise(secondSize, 2);
  Digest digests[2];
  blake2bPair(first, second, salt, digests);
  EXPECT_EQ(hexOf(digests[0]) + hexOf(digests[1]),
            referenceHex(first, salt) + referenceHex(second, salt))
      << "lengths " << firstSize << " and " << secondSize;
}

std::vector<uint64_t> xxh64Positions(uint64_t bitCount, uint64_t hash) {
  std::vector<uint64_t> positions;
  forEachPosition(Scheme::kXxh64, bitCount, 3, {hash, 0}, [&](uint64_t position) {
    positions.push_back(position);
    return true;
  });
  return positions;
}

TEST(Blake2b, ReferenceGivesTheOfficialVectors) {
  Data message(BLAKE2_KAT_LENGTH);
  std::iota(message.begin(), message.end(), 0);
  for (size_t size = 0; size < message.size(); ++size) {
    EXPECT_EQ(referenceHex({message.data(), size}, {}, 64), toHex(blake2b_kat[size])) << size;
  }
}

// The values are from Python's hashlib.
TEST(Blake2b, DigestLengthAndSaltAreParameters) {
  EXPECT_EQ(hexOf(Hasher(Scheme::kBlake2b, {}).hash({})), "cae66941d9efbd404e4d88758ea67670");
  EXPECT_EQ(hexOf(Hasher(Scheme::kBlake2b, kSalt).hash(text("abc"))),
            "901ffb4166e27af60ef10365ca49f35f");
}

TEST(Blake2b, LanesGiveTheOfficialVectors) {
  Data message(BLAKE2_KAT_LENGTH);
  std::iota(message.begin(), message.end(), 0);
  for (size_t size = 0; size < message.size(); ++size) {
    const size_t other = message.size() - 1 - size;
    const Bytes messages[] = {{message.data(), size}, {message.data(), other}};
    Data digests(2 * 64);
    blake2b<2>(messages, {}, 64, digests.data());
    EXPECT_EQ(toHex(digests), toHex(blake2b_kat[size]) + toHex(blake2b_kat[other])) << size;
    blake2b<1>(messages, {}, 64, digests.data());
    EXPECT_EQ(toHex(Bytes(digests).first(64)), toHex(blake2b_kat[size])) << size;
  }
}

TEST(Blake2b, KeyAndPairMatchTheReferenceAtEveryLength) {
  for (size_t size = 0; size <= 300; ++size) {
    const Data key = noise(size, 0);
    EXPECT_EQ(hexOf(blake2bKey(key, kSalt)), referenceHex(key, kSalt)) << size;
    expectPairMatches(size, size, {});
    expectPairMatches(size, 300 - size, kSalt);
  }
}

TEST(Blake2b, PairMatchesWhenOneLaneEndsFirst) {
  const size_t sizes[] = {0, 1, 7, 8, 9, 127, 128, 129, 135, 136, 255, 256, 257, 384, 1000};
  for (const size_t first : sizes) {
    for (const size_t second : sizes) expectPairMatches(first, second, kSalt);
  }
}

// The values are from libxxhash.
TEST(Xxh64, GivesKnownValues) {
  const Hasher plain(Scheme::kXxh64, {});
  EXPECT_EQ(plain.hash({}).low, 0xef46db3751d8e999);
  EXPECT_EQ(plain.hash(text("a")).low, 0xd24ec4f1a98c6e5b);
  EXPECT_EQ(plain.hash(text("abc")).low, 0x44bc2cf5ad770999);
  EXPECT_EQ(plain.hash(text("Nobody inspects the spammish repetition")).low, 0xfbcea83c8a378bf1);
  EXPECT_EQ(Hasher(Scheme::kXxh64, kSalt).hash(text("abc")).low, 0xcc73fcfa5b8651e9);
}

FOR_EACH_SCHEME(Batch);

TEST_P(Batch, HashesAsSingleKeysDo) {
  const Hasher hasher(GetParam(), kSalt);
  for (const size_t count : {0, 1, 2, 3, 255, 256, 257, 513}) {
    Keys keys;
    std::string expected;
    for (size_t i = 0; i < count; ++i) {
      keys.push(noise(i * 37 % 301, i));
      expected += hexOf(hasher.hash(keys[i]));
    }
    std::string actual;
    hasher.forEachBlock(keys.batch(), [&](Digests digests, size_t first) {
      EXPECT_EQ(first * 2 * sizeof(Digest), actual.size());
      for (const Digest& digest : digests) actual += hexOf(digest);
    });
    EXPECT_EQ(actual, expected) << count << " keys";
  }
}

// The values are from the formulas of docs/internals/format.md, in Python's unbounded integers.
TEST(Probes, Xxh64PositionsAreAsSpecified) {
  using Positions = std::vector<uint64_t>;
  const uint64_t abc = 0x44bc2cf5ad770999;
  EXPECT_EQ(xxh64Positions(1000, abc), (Positions{784, 268, 977}));
  EXPECT_EQ(xxh64Positions(1 << 27, abc), (Positions{105257501, 36085564, 131200171}));
  EXPECT_EQ(xxh64Positions(kMaxBits, abc), (Positions{6736480110, 2309476119, 8396810997}));
}

TEST(Probes, Xxh64UsesTheWholeProductPastTwoToThe27) {
  std::mt19937_64 random(1);
  const uint64_t one = 1;
  const uint64_t edges[] = {(one << 27) - 1, one << 27,       (one << 27) + 1, (one << 32) - 1,
                            one << 32,       (one << 32) + 1, kMaxBits - 1,    kMaxBits};
  for (int trial = 0; trial < 40'000; ++trial) {
    const uint64_t m = trial % 2 == 0 ? edges[trial / 2 % 8] : 1 + random() % kMaxBits;
    const uint64_t hash = random();
    uint64_t x = hash | 1;
    for (const uint64_t position : xxh64Positions(m, hash)) {
      x *= 0xf1357aea2e62a9c5;
      const unsigned __int128 used = m > one << 27 ? x : x >> 32 << 32;
      ASSERT_EQ(position, static_cast<uint64_t>(used * m >> 64)) << "m " << m << ", hash " << hash;
    }
  }
}

}  // namespace
}  // namespace bloomery::testing
