#include "bloomery/prefix_list.hpp"

#include "format/body.hpp"

namespace bloomery {
namespace {

// How many buckets share an entry of the index.
constexpr uint32_t kGroupBuckets = 128;

[[gnu::always_inline]] inline uint64_t lowest(uint32_t bitCount, uint64_t value) {
  return value & ((uint64_t{1} << bitCount) - 1);
}

}  // namespace

PrefixList::PrefixList(uint32_t precision, uint32_t count) : precision_(precision), count_(count) {
  // From 0.75 to 1.5 buckets for each prefix, which takes the least space.
  const uint32_t highBits = std::bit_width(3 * count / 4);
  const uint32_t buckets = 1U << highBits;
  lowBits_ = precision - highBits;
  lowPartsAt_ = 32 * ((buckets + kGroupBuckets - 1) / kGroupBuckets);
  bucketsAt_ = lowPartsAt_ + count * lowBits_;
  // NOLINTNEXTLINE(clang-analyzer-optin.cplusplus.UninitializedObject): a layout has no bytes.
  endAt_ = bucketsAt_ + buckets + count;
}

[[gnu::always_inline]] inline bool PrefixList::isSet(uint32_t at) const {
  return (bits_[at / 8] >> at % 8 & 1) != 0;
}

// At least 57 bits, and zeros above them.
[[gnu::always_inline]] inline uint64_t PrefixList::bitsFrom(uint32_t at) const {
  return load<uint64_t>(bits_ + at / 8) >> at % 8;
}

[[gnu::always_inline]] inline uint64_t PrefixList::lowPart(uint32_t index) const {
  return lowest(lowBits_, bitsFrom(lowPartsAt_ + index * lowBits_));
}

// How many prefixes come before the bucket's group.
[[gnu::always_inline]] inline uint32_t PrefixList::countBefore(uint32_t bucket) const {
  return load<uint32_t>(bits_ + bucket / kGroupBuckets * 4);
}

bool PrefixList::locate(Reader& body) {
  const uint64_t precision = body.number("precision", 1, kMaxPrecision);
  const uint64_t count =
      body.number("key count", 0, std::min<uint64_t>(kMaxCount, (uint64_t{1} << precision) / 2));
  *this = PrefixList(precision, count);
  bits_ = body.bytes(byteSize() - kFieldBytes).data();
  return body.ok();
}

bool PrefixList::read(Reader& body, uint64_t* prefixes) {
  if (!locate(body)) return false;
  uint32_t at = bucketsAt_;
  uint32_t index = 0;
  bool isValid = true;
  // Each bucket is a zero, and then a one for each of its prefixes.
  for (uint32_t bucket = 0; isValid && bucket < endAt_ - bucketsAt_ - count_; ++bucket) {
    isValid = !isSet(at++) && (bucket % kGroupBuckets != 0 || countBefore(bucket) == index);
    for (uint64_t previous = 0; index < count_ && isSet(at); ++at, ++index) {
      const uint64_t low = lowPart(index);
      isValid &= low >= std::exchange(previous, low);
      if (prefixes != nullptr) {
        prefixes[index] = (uint64_t{bucket} << lowBits_ | low) << (64 - precision_);
      }
    }
  }
  return body.require(isValid && at == endAt_ && bitsFrom(at) == 0, "list of prefixes");
}

void PrefixList::write(const uint64_t* hashes, uint8_t* destination) const {
  store<uint64_t>(destination, precision_);
  store<uint64_t>(destination + 8, count_);
  uint8_t* const bits = destination + kFieldBytes;
  const auto put = [bits](uint32_t at, uint64_t value) {
    store(bits + at / 8, load<uint64_t>(bits + at / 8) | value << at % 8);
  };
  uint32_t index = 0;
  for (uint32_t group = 0; 32 * group < lowPartsAt_; ++group) {
    store(bits + 4 * group, index);
    for (; index < count_; ++index) {
      const uint64_t prefix = hashes[index] >> (64 - precision_);
      const uint32_t bucket = prefix >> lowBits_;
      if (bucket / kGroupBuckets > group) break;
      put(lowPartsAt_ + index * lowBits_, lowest(lowBits_, prefix));
      const uint32_t at = bucketsAt_ + bucket + 1 + index;
      bits[at / 8] |= 1U << at % 8;
    }
  }
}

bool PrefixList::contains(uint64_t hash) const {
  const uint64_t prefix = hash >> (64 - precision_);
  const uint32_t bucket = prefix >> lowBits_;

  // Finds the zero that begins the bucket: first its word, and then its bit.
  uint32_t earlierZeros = bucket % kGroupBuckets;
  uint32_t at = bucketsAt_ + bucket - earlierZeros + countBefore(bucket);
  uint64_t zeros = 0;
  for (;; at += 64 - at % 8) {
    zeros = ~load<uint64_t>(bits_ + at / 8) >> at % 8;
    const uint32_t found = std::popcount(zeros);
    if (found > earlierZeros) break;
    earlierZeros -= found;
  }
  // A binary search for the most low bits that hold no more than the earlier zeros.
  uint32_t skipped = 0;
  for (uint32_t half = 32; half > 0; half /= 2) {
    const uint32_t found = std::popcount(zeros << (64 - half - skipped));
    // A mask, since a branch here would be mispredicted half of the time.
    skipped += half & (found > earlierZeros ? 0 : ~0U);
  }
  at += skipped;

  for (uint32_t index = at - bucketsAt_ - bucket; isSet(++at); ++index) {
    if (lowPart(index) == lowest(lowBits_, prefix)) return true;
  }
  return false;
}

}  // namespace bloomery
