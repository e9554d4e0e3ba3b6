#include "format/header.hpp"

#include "format/frame.hpp"
#include "kinds/lookup.hpp"
#include "schemes/schemes.hpp"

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

// Not inlined, so that the header is copied whole. Without WebAssembly, each unaligned load of a
// field would add to the download.
[[gnu::noinline]] bool checkKnown(const Header& header, Error& error) {
  const auto known = [&](const char* field, auto value, bool holds) -> bool {
    return holds || frame::unsupported(field, static_cast<uint64_t>(value), error);
  };
  const uint64_t reserved = header.reserved | header.moreReserved;
  return known("kind", header.kind, isKnown(header.kind)) &&
         known("hash scheme", header.scheme, isKnown(header.scheme)) &&
         known("key rule", header.keyRule, header.keyRule <= KeyRule::kUrl) &&
         known("flags", header.flags, header.flags <= (kHasGeneration | kHasAsOf)) &&
         known("reserved field", reserved, reserved == 0);
}

// An absent field must be zero, so that each content has one file.
int64_t readStampField(uint64_t value, bool present, Reader& file) {
  file.require(value <= (present ? kMaxWhole : 0), "stamp");
  return present ? static_cast<int64_t>(value) : Stamp::kNone;
}

}  // namespace

bool readHeader(Reader& file, Kind& kind, Settings& settings, Stamp& stamp, Error& error) {
  const Bytes all = file.rest();
  if (!frame::check(frame::kFilter, all, error)) return false;
  const auto header = load<Header>(all.data());
  if (!checkKnown(header, error)) return false;

  file.narrow(frame::content(all).subspan(sizeof header));
  kind = header.kind;
  settings = {header.scheme, header.keyRule, header.salt, header.capacity, header.targetRate};
  stamp = {readStampField(header.generation, (header.flags & kHasGeneration) != 0, file),
           readStampField(header.asOf, (header.flags & kHasAsOf) != 0, file)};
  file.require(all.size() <= frame::kMaxFileBytes, "length");
  file.require(header.capacity <= kMaxWhole, "capacity");
  // The division takes 0, and rules out -0.
  return file.require(header.targetRate < 1 && 1 / header.targetRate > 0, "target rate");
}

void writeHeader(Kind kind, const Settings& settings, const Stamp& stamp, uint8_t* file) {
  Header header = {};
  header.kind = kind;
  header.scheme = settings.scheme;
  header.keyRule = settings.keyRule;
  header.flags = (stamp.generation >= 0 ? kHasGeneration : 0) | (stamp.asOf >= 0 ? kHasAsOf : 0);
  header.salt = settings.salt;
  header.generation = std::max<int64_t>(stamp.generation, 0);
  header.asOf = std::max<int64_t>(stamp.asOf, 0);
  header.capacity = settings.capacity;
  header.targetRate = settings.targetRate;
  store(file, header);
}

}  // namespace bloomery
