#include "bloomery/patchable_filter.hpp"

#include "arithmetic.hpp"
#include "kinds/owner_type.hpp"

namespace bloomery {
namespace {

static_assert(FixedBuilder::kMaxKeys <= PrefixList::kMaxCount);
static_assert(FixedBuilder::kMaxKeys <=
              FixedFilter::kMinRate * (uint64_t{1} << PrefixList::kMaxPrecision));

// A non-member matches if it has one of `keyCount` prefixes, out of 2^precision.
PrefixList layoutFor(const Settings& target, uint32_t keyCount) {
  const uint32_t room = std::max<uint32_t>(keyCount, target.capacity);
  uint32_t precision = 1;
  for (double fits = 2 * target.targetRate; fits < room; fits *= 2) ++precision;
  return {precision, keyCount};
}

}  // namespace

constinit const OwnerType kPatchableOwner = ownerType<PatchableFilter, PatchableBuilder>();

Stats PatchableFilter::stats() const {
  const uint32_t count = view_.prefixes().count();
  return {.estimatedCount = real(count),
          .falsePositiveRate = atLeastOnce(power(0.5, precision()), count)};
}

std::unique_ptr<PatchableBuilder> PatchableBuilder::create(const Settings& target, Error& error) {
  return checkLimits(target, error) ? make<PatchableBuilder>(error, target) : nullptr;
}

uint64_t PatchableBuilder::plannedBytes(const Settings& target, Error& error) {
  return checkLimits(target, error) ? layoutFor(target, target.capacity).byteSize() : 0;
}

std::unique_ptr<FixedFilter> PatchableBuilder::encode(HashSpan members, HashSpan /*excluded*/,
                                                      Buffer& body, Error& error) const {
  const PrefixList layout = layoutFor(target(), members.size());
  if (!body.resize(layout.byteSize(), error)) return nullptr;
  layout.write(members.data(), body.data());
  return make<PatchableFilter>(error, target());
}

}  // namespace bloomery
