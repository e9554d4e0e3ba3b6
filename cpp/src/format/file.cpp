// The header of a filter file, as docs/format.md lays it out.
#include "bloomery/bloom_filter.hpp"
#include "bloomery/counting_filter.hpp"
#include "bloomery/rotating_filter.hpp"
#include "bloomery/scalable_filter.hpp"
#include "bloomery/static_filter.hpp"
#include "format/body.hpp"
#include "format/frame.hpp"

namespace bloomery {
namespace {

struct Header {
  uint8_t magicAndVersion[10];  // the frame's
  Kind kind;
  Scheme scheme;
  KeyRule keyRule;
  uint8_t flags;
  uint16_t reserved;
  uint64_t length;  // the frame's
  Salt salt;
  uint64_t generation;
  uint64_t asOf;
  uint64_t capacity;
  double targetRate;
  uint64_t moreReserved;
};
static_assert(sizeof(Header) == frame::kFilter.headerBytes);

constexpr uint8_t kHasGeneration = 1;
constexpr uint8_t kHasAsOf = 2;

bool checkKnown(const Header& header, Error& error) {
  const auto known = [&](const char* field, auto value, auto least, auto most) -> bool {
    return (value >= least && value <= most) ||
           frame::unsupported(field, static_cast<uint64_t>(value), error);
  };
  return known("kind", header.kind, Kind::kBloom, Kind::kStatic) &&
         known("hash scheme", header.scheme, Scheme::kBlake2b, Scheme::kXxh64) &&
         known("key rule", header.keyRule, KeyRule::kExact, KeyRule::kHex) &&
         known("flags", header.flags, 0, kHasGeneration | kHasAsOf) &&
         known("reserved field", header.reserved | header.moreReserved, 0U, 0U);
}

// An absent field must be zero, so that each content has one file.
int64_t readStampField(uint64_t value, bool present, Reader& file) {
  file.require(value <= (present ? kMaxWhole : 0), "stamp");
  return present ? static_cast<int64_t>(value) : Stamp::kNone;
}

std::unique_ptr<Filter> readBody(Kind kind, const Settings& settings, Reader& body, Error& error) {
  switch (kind) {
    case Kind::kBloom:
      return BloomFilter::read(settings, body, error);
    case Kind::kCounting:
      return CountingFilter::read(settings, body, error);
    case Kind::kScalable:
      return ScalableFilter::read(settings, body, error);
    case Kind::kRotating:
      return RotatingFilter::read(settings, body, error);
    case Kind::kStatic:
      return StaticFilter::read(settings, body, error);
  }
  return nullptr;
}

}  // namespace

bool Filter::serialize(const Stamp& stamp, Buffer& file, Error& error) const {
  if (std::max(stamp.generation, stamp.asOf) > static_cast<int64_t>(kMaxWhole)) {
    return error.set(ErrorCode::kInvalidArgument, "a stamp must be below 2^53");
  }
  Writer counter;
  writeBody(counter);
  if (!file.resize(sizeof(Header) + counter.size() + frame::kChecksumBytes, error)) return false;

  Header header = {};
  header.kind = kind_;
  header.scheme = settings_.scheme;
  header.keyRule = settings_.keyRule;
  header.flags = (stamp.generation >= 0 ? kHasGeneration : 0) | (stamp.asOf >= 0 ? kHasAsOf : 0);
  header.salt = settings_.salt;
  header.generation = std::max<int64_t>(stamp.generation, 0);
  header.asOf = std::max<int64_t>(stamp.asOf, 0);
  header.capacity = settings_.capacity;
  header.targetRate = settings_.targetRate;
  store(file.data(), header);

  Writer body(file.data() + sizeof header);
  writeBody(body);
  frame::seal(frame::kFilter, file);
  return true;
}

std::unique_ptr<Filter> deserialize(Bytes file, Error& error) {
  if (!frame::check(frame::kFilter, file, error)) return nullptr;
  const auto header = load<Header>(file.data());
  if (!checkKnown(header, error)) return nullptr;

  Reader body(frame::content(file).subspan(sizeof header), error);
  const Stamp stamp = {
      readStampField(header.generation, (header.flags & kHasGeneration) != 0, body),
      readStampField(header.asOf, (header.flags & kHasAsOf) != 0, body)};
  body.require(file.size() <= frame::kMaxFileBytes, "length");
  body.require(header.capacity <= kMaxWhole, "capacity");
  // Compared as bits, which also rules out NaN and -0.
  body.require(std::bit_cast<uint64_t>(header.targetRate) < std::bit_cast<uint64_t>(1.0),
               "target rate");
  if (!body.ok()) return nullptr;

  auto filter = readBody(
      header.kind, {header.scheme, header.keyRule, header.salt, header.capacity, header.targetRate},
      body, error);
  if (filter) filter->setStamp(stamp);
  return filter;
}

}  // namespace bloomery
