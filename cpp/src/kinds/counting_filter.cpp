#include "bloomery/counting_filter.hpp"

#include "format/body.hpp"
#include "kinds/owner_type.hpp"
#include "schemes/schemes.hpp"

namespace bloomery {
namespace {

constexpr unsigned kCounterBits = 4;
constexpr unsigned kStuck = 15;

[[gnu::always_inline]] inline unsigned shiftOf(uint64_t position) {
  return position % 2 * kCounterBits;
}

[[gnu::always_inline]] inline unsigned counterAt(const uint8_t* counters, uint64_t position) {
  return counters[position / 2] >> shiftOf(position) & kStuck;
}

}  // namespace

constinit const OwnerType kCountingOwner = ownerType<CountingFilter>();

CountingFilter::Pointer CountingFilter::create(const Settings& settings, Shape shape,
                                               Error& error) {
  auto filter = make<CountingFilter>(error, settings, shape);
  return filter && filter->allocate(kCounterBits, error) ? std::move(filter) : nullptr;
}

CountingFilter::Pointer CountingFilter::forCapacity(const Settings& target, Error& error) {
  Shape shape;
  return plan(target, shape, error) ? create(target, shape, error) : nullptr;
}

uint64_t CountingFilter::plannedBytes(const Settings& target, Error& error) {
  Shape shape;
  if (!plan(target, shape, error)) return 0;
  const uint64_t size = divideUp(shape.bitCount * kCounterBits, 8);
  return checkPayload(size, error) ? size : 0;
}

CountingFilter::Pointer CountingFilter::read(const Settings& settings, Reader& body, Error& error) {
  const Shape shape = body.shape(settings.scheme);
  body.require(shape.bitCount * kCounterBits <= kMaxBits, "bitCount");
  const Bytes counters = body.bits(shape.bitCount * kCounterBits);
  auto filter = body.finish() ? create(settings, shape, error) : nullptr;
  if (filter) std::copy(counters.begin(), counters.end(), filter->mutableCells());
  return filter;
}

uint64_t CountingFilter::countAtLeast(unsigned least) const {
  uint64_t count = 0;
  for (uint64_t position = 0; position < shape().bitCount; ++position) {
    count += counterAt(cells().data(), position) >= least ? 1 : 0;
  }
  return count;
}

Stats CountingFilter::stats() const {
  return estimate(scheme(), shape(), countAtLeast(1), settings().capacity);
}

uint64_t CountingFilter::stuckCounters() const { return countAtLeast(kStuck); }

bool CountingFilter::contains(const Digest& digest) const {
  const auto [m, k] = shape();
  const uint8_t* counters = cells().data();
  return k == forEachPosition(scheme(), m, k, digest, [=](uint64_t position) {
           return counterAt(counters, position) != 0;
         });
}

bool CountingFilter::increment(Digest digest, uint64_t count) {
  uint8_t* counters = mutableCells();
  bool wasZero = false;
  forEachPosition(scheme(), shape().bitCount, count, digest, [&](uint64_t position) {
    const unsigned counter = counterAt(counters, position);
    wasZero |= counter == 0;
    if (counter != kStuck) counters[position / 2] += 1U << shiftOf(position);
    return true;
  });
  return wasZero;
}

Added CountingFilter::insert(const Digest& digest, Error& /*error*/) {
  return increment(digest, shape().hashCount) ? Added::kNew : Added::kMaybeKnown;
}

bool CountingFilter::removeKnownMember(Bytes key, Error& error) {
  // A position that repeats was raised once for each visit. So a counter can run out part way
  // even if none starts at zero: lower them one by one, and put them back if that happens.
  const auto [m, k] = shape();
  const Digest digest = hasher().hash(key);
  uint8_t* counters = mutableCells();
  const uint64_t lowered = forEachPosition(scheme(), m, k, digest, [=](uint64_t position) {
    const unsigned counter = counterAt(counters, position);
    if (counter == 0) return false;
    if (counter != kStuck) counters[position / 2] -= 1U << shiftOf(position);
    return true;
  });
  if (lowered == k) return true;
  increment(digest, lowered);
  return error.set(ErrorCode::kNotAMember, "key is not in the filter, so nothing was removed");
}

BloomFilter::Pointer CountingFilter::toBloomFilter(Error& error) const {
  auto plain = BloomFilter::create(settings(), shape(), error);
  if (!plain) return nullptr;
  plain->setStamp(stamp());
  uint8_t* bits = plain->mutableCells();
  for (uint64_t position = 0; position < shape().bitCount; ++position) {
    bits[position / 8] |= (counterAt(cells().data(), position) != 0 ? 1U : 0U) << (position % 8);
  }
  return plain;
}

}  // namespace bloomery
