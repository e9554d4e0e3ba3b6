// Each producer's positions for a key. All three use double hashing (Kirsch and Mitzenmacher).
#include "bloomery/foreign_view.hpp"
#include "foreign/murmur3.hpp"

namespace bloomery {
namespace {

// How the Java producers make a hash non-negative.
uint64_t fold(int64_t hash) { return hash < 0 ? ~hash : hash; }

}  // namespace

bool ForeignView::probe(uint64_t hash) const {
  const uint64_t position = hash % bitCount_;
  // The bytes of each word are in reverse order.
  return position < arrayBits_ && (words_[position / 8 ^ 7] >> position % 8 & 1) != 0;
}

bool ForeignView::probeAll32(uint32_t start, uint32_t step) const {
  for (uint32_t i = 0; i < hashCount(); ++i) {
    start += step;
    if (!probe(fold(static_cast<int32_t>(start)))) return false;
  }
  return true;
}

bool ForeignView::guavaContains(Bytes key) const {
  const auto hash = murmur3::hash128(key);
  if (version_ == 0) return probeAll32(hash.low, hash.low >> 32);
  for (uint32_t i = 0; i < hashCount(); ++i) {
    if (!probe((hash.low + i * hash.high) & INT64_MAX)) return false;
  }
  return true;
}

bool ForeignView::sparkContains(Bytes key) const {
  const auto start = static_cast<int32_t>(murmur3::spark32(key, seed_));
  const auto step = static_cast<int32_t>(murmur3::spark32(key, start));
  if (version_ == 1) return probeAll32(start, step);
  int64_t hash = int64_t{start} * INT32_MAX;  // with kMaxHashCount steps, this cannot overflow
  for (uint32_t i = 0; i < hashCount(); ++i) {
    hash += step;
    if (!probe(fold(hash))) return false;
  }
  return true;
}

bool ForeignView::goContains(Bytes key) const {
  const auto starts = murmur3::hash128(key);
  const auto steps = murmur3::hash128(key, /*appendOne=*/true);
  for (uint32_t i = 0; i < hashCount(); ++i) {
    const uint64_t start = i % 2 == 0 ? starts.low : starts.high;
    const uint64_t step = (i + 1) % 4 < 2 ? steps.low : steps.high;  // low, high, high, low
    if (!probe(start + i * step)) return false;
  }
  return true;
}

bool ForeignView::mightContain(Bytes key) const {
  switch (format_) {
    case ForeignFormat::kGuava:
      return guavaContains(key);
    case ForeignFormat::kSpark:
      return sparkContains(key);
    case ForeignFormat::kGo:
      return goContains(key);
  }
  __builtin_trap();
}

uint64_t ForeignView::countSetBits() const {
  uint64_t count = 0;
  for (size_t at = 0; at < words_.size(); at += 8) {
    count += std::popcount(load<uint64_t>(&words_[at]));
  }
  return count;
}

}  // namespace bloomery
