#include "bloomery/static_filter.hpp"
#include "format/body.hpp"
#include "kinds/ribbon_layer.hpp"

namespace bloomery {
namespace {

using HashSpan = std::span<uint64_t>;
using ribbon::kBodyHeaderBytes;

// Sorts and drops repeats. A radix sort, so that no list can make it slow.
bool sortDistinct(HashSpan& hashes, Error& error) {
  constexpr int kDigitBits = 11;  // six passes: an even number ends in the array where it began
  constexpr size_t kDigits = size_t{1} << kDigitBits;
  Buffer spare;
  if (!spare.resize(hashes.size_bytes(), error)) return false;
  HashSpan other(spare.as<uint64_t>(), hashes.size());
  for (int shift = 0; shift < 64; shift += kDigitBits) {
    uint32_t next[kDigits] = {};
    for (const uint64_t hash : hashes) ++next[(hash >> shift) % kDigits];
    uint32_t total = 0;
    for (uint32_t& count : next) total += std::exchange(count, total);
    for (const uint64_t hash : hashes) other[next[(hash >> shift) % kDigits]++] = hash;
    std::swap(hashes, other);
  }
  hashes = HashSpan(hashes.begin(), std::unique(hashes.begin(), hashes.end()));
  return true;
}

bool copyInto(Buffer& buffer, HashSpan& hashes, Error& error) {
  if (!buffer.assign({reinterpret_cast<uint8_t*>(hashes.data()), hashes.size_bytes()}, error)) {
    return false;
  }
  hashes = {buffer.as<uint64_t>(), hashes.size()};
  return true;
}

// A body with every layer, and no exceptions yet.
bool solve(HashSpan hashes, double rate, uint64_t seed, Buffer& body, Error& error) {
  const ribbon::Widths widths = ribbon::widthsFor(rate);
  Buffer working;
  if (!copyInto(working, hashes, error) || !body.resize(kBodyHeaderBytes, error)) return false;
  size_t depth = 0;
  // Each layer takes over nine keys in ten. Should any be left at the end, the recheck fails.
  for (; !hashes.empty() && depth < StaticFilter::kMaxLayers; ++depth) {
    if (!ribbon::appendLayer(hashes, depth, widths, seed, body, error) ||
        !sortDistinct(hashes, error)) {
      return false;
    }
  }
  Writer header(body.data());
  header.number(seed);
  header.number(widths.width);
  header.number(depth);
  return true;
}

bool checkRate(double rate, Error& error) {
  return (rate >= StaticFilter::kMinRate && rate <= StaticFilter::kMaxRate) ||
         error.set(ErrorCode::kInvalidArgument,
                   "falsePositiveRate must be from 1e-9 to 0.5 for a static filter, got %", rate);
}

bool checkKeyCount(uint64_t count, Error& error) {
  return count <= StaticBuilder::kMaxKeys ||
         error.set(ErrorCode::kInvalidArgument, "a static filter takes at most % keys, got %",
                   StaticBuilder::kMaxKeys, static_cast<double>(count));
}

}  // namespace

std::unique_ptr<StaticBuilder> StaticBuilder::create(Settings target, Error& error) {
  target.scheme = Scheme::kXxh64;
  return checkRate(target.targetRate, error) ? make<StaticBuilder>(error, target) : nullptr;
}

uint64_t StaticBuilder::plannedBytes(const Settings& target, Error& error) {
  if (!checkRate(target.targetRate, error) || !checkKeyCount(target.capacity, error)) return 0;
  // An estimate: a few slots stay empty, and each layer wastes part of a block.
  const auto [width, narrowShare] = ribbon::widthsFor(target.targetRate);
  const double layers = 1 + static_cast<double>(std::bit_width(target.capacity / 512)) / 3.5;
  const double slots = static_cast<double>(target.capacity) * 1.003 + 48;
  const double bitsPerSlot = width + 1 - narrowShare + 2.0 / ribbon::kBucketStarts;
  return static_cast<uint64_t>(kBodyHeaderBytes + layers * (17 + width) + slots * bitsPerSlot / 8);
}

bool StaticBuilder::Hashes::reserve(uint64_t more, Error& error) {
  const uint64_t total = count + more;
  return checkKeyCount(total, error) &&
         (8 * total <= buffer.size() || buffer.resize(8 * (total + total / 2), error));
}

bool StaticBuilder::append(Hashes& list, KeyBatch keys, Error& error) {
  if (!list.reserve(keys.count, error)) return false;
  hasher_.forEachBlock(keys, [&](Digests digests, size_t /*first*/) {
    for (const Digest digest : digests) list.push(digest.low);
  });
  return true;
}

bool StaticBuilder::allow(KeyBatch keys, Error& error) {
  const uint64_t markCount = uint64_t{keys.count} * std::tuple_size_v<Exceptions::Marks>;
  if (!marks_.reserve(markCount, error) || !exclude(keys, error)) return false;
  for (size_t i = 0; i < keys.count; ++i) {
    for (const uint64_t mark : Exceptions::marksOf(keys[i], hasher_)) marks_.push(mark);
  }
  return true;
}

StaticFilter::Pointer StaticBuilder::build(Error& error) {
  HashSpan members = members_.all();
  if (!sortDistinct(members, error)) return nullptr;
  members_.count = members.size();
  for (size_t i = 0; i < excluded_.count; ++i) {
    if (std::binary_search(members.begin(), members.end(), excluded_.all()[i])) {
      return error.set(ErrorCode::kConflictingKey, "excluded key % is also a member",
                       static_cast<double>(i));
    }
  }
  Buffer sorted;
  HashSpan excluded = excluded_.all();
  if (!copyInto(sorted, excluded, error) || !sortDistinct(excluded, error)) return nullptr;

  // People exclude the false positives that they met. Seeding the fingerprints from that list
  // gives those keys new fingerprints, so that only the usual share of them needs an exception.
  uint64_t seed = 0;
  for (const uint64_t hash : excluded) seed += hash;

  Settings settings = target_;
  settings.capacity = members.size();
  auto filter = make<StaticFilter>(error, settings);
  if (!filter || !solve(members, settings.targetRate, seed, filter->body_, error)) return nullptr;
  Buffer& body = filter->body_;
  const auto matches = [&](uint64_t hash) { return filter->contains({hash, 0}); };
  if (!filter->viewBody(error)) return nullptr;

  Hashes table;
  if (!table.reserve(marks_.count + excluded.size(), error)) return nullptr;
  for (const uint64_t mark : marks_.all()) table.push(mark);
  for (const uint64_t hash : excluded) {
    if (matches(hash)) table.push(hash);
  }
  HashSpan words = table.all();
  const size_t at = body.size();
  if (!sortDistinct(words, error) || !body.resize(at + words.size_bytes(), error)) return nullptr;
  std::memcpy(body.data() + at, words.data(), words.size_bytes());
  if (!filter->viewBody(error)) return nullptr;

  excluded = excluded_.all();
  if (!std::all_of(members.begin(), members.end(), matches) ||
      std::any_of(excluded.begin(), excluded.end(), matches)) {
    return error.set(ErrorCode::kCorrupt, "the built filter failed its recheck: try another salt");
  }
  return filter;
}

}  // namespace bloomery
