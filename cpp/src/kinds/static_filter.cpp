#include "bloomery/static_filter.hpp"

#include "format/body.hpp"
#include "kinds/owner_type.hpp"
#include "kinds/ribbon_layer.hpp"

namespace bloomery {

using ribbon::kBodyHeaderBytes;

constinit const OwnerType kStaticOwner = ownerType<StaticFilter, StaticBuilder>();

Stats StaticFilter::stats() const {
  return {.estimatedCount = static_cast<double>(settings().capacity),
          .falsePositiveRate = view_.falsePositiveRate()};
}

std::unique_ptr<StaticBuilder> StaticBuilder::create(Settings target, Error& error) {
  target.capacity = 0;
  return checkLimits(target, error) ? make<StaticBuilder>(error, target) : nullptr;
}

uint64_t StaticBuilder::plannedBytes(const Settings& target, Error& error) {
  if (!checkLimits(target, error)) return 0;
  // An estimate: a few slots stay empty, and each layer wastes part of a block.
  const auto [width, narrowShare] = ribbon::widthsFor(target.targetRate);
  const double layers = 1 + static_cast<double>(std::bit_width(target.capacity / 512)) / 3.5;
  const double slots = static_cast<double>(target.capacity) * 1.003 + 48;
  const double bitsPerSlot = width + 1 - narrowShare + 2.0 / ribbon::kBucketStarts;
  return static_cast<uint64_t>(kBodyHeaderBytes + layers * (17 + width) + slots * bitsPerSlot / 8);
}

std::unique_ptr<FixedFilter> StaticBuilder::encode(HashSpan members, HashSpan excluded,
                                                   Buffer& body, Error& error) const {
  Settings settings = target();
  settings.capacity = members.size();
  const ribbon::Widths widths = ribbon::widthsFor(settings.targetRate);

  // People exclude the false positives that they met. Seeding the fingerprints from that list
  // gives those keys new fingerprints, so that only the usual share of them needs an exception.
  uint64_t seed = 0;
  for (const uint64_t hash : excluded) seed += hash;

  Buffer working;
  if (!copyInto(working, members, error) || !body.resize(kBodyHeaderBytes, error)) return nullptr;
  size_t depth = 0;
  // Each layer takes over nine keys in ten. Should any be left at the end, the recheck fails.
  for (; !members.empty() && depth < StaticFilter::kMaxLayers; ++depth) {
    if (!ribbon::appendLayer(members, depth, widths, seed, body, error) ||
        !sortDistinct(members, error)) {
      return nullptr;
    }
  }
  Writer header(body.data());
  header.number(seed);
  header.number(widths.width);
  header.number(depth);
  return make<StaticFilter>(error, settings);
}

}  // namespace bloomery
