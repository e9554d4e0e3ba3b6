#include "patches/list_edits.hpp"

#include "bloomery/exceptions.hpp"
#include "format/body.hpp"

namespace bloomery::list_edits {
namespace {

using gap_code::BitReader;
using gap_code::BitWriter;
using Words = std::span<uint64_t>;

constexpr unsigned kCountBits = 32;
constexpr unsigned kParameterBits = 6;

// The two lists of a patchable filter, as arrays.
struct Lists {
  PrefixList layout;
  Words prefixes;
  Words exceptions;
  Buffer buffer;

  // Takes room for the lists that the fields and the length of `content` describe.
  bool allocate(Bytes content, Error& error) {
    Reader body(content.subspan(frame::kFilter.headerBytes), error);
    body.require(hasLists(content), "kind");
    if (!layout.locate(body)) return false;
    const size_t exceptionCount = body.rest().size() / 8;
    if (!buffer.resize(uint64_t{8} * (layout.count() + exceptionCount), error)) return false;
    prefixes = {buffer.as<uint64_t>(), layout.count()};
    exceptions = {prefixes.data() + prefixes.size(), exceptionCount};
    return true;
  }

  bool read(Bytes content, Error& error) {
    Reader body(content.subspan(frame::kFilter.headerBytes), error);
    if (!allocate(content, error) || !layout.read(body, prefixes.data())) return false;
    Exceptions table;
    table.read(body);
    std::memcpy(exceptions.data(), table.bytes().data(), exceptions.size_bytes());
    return body.finish();
  }
};

// The bits of each word that both files have, and how many more the result has after those.
struct Precision {
  unsigned unusedBits = 0;
  unsigned gainedBits = 0;
};

Precision precisionOf(const Lists& base, const Lists& result) {
  const unsigned common = std::min(base.layout.precision(), result.layout.precision());
  return {64 - common, result.layout.precision() - common};
}

// Numbers that do not decrease, as gaps in a Rice code. The parameter is taken from the mean gap,
// so the unary parts total at most three bits for each number.
void writeAscending(Words numbers, BitWriter& out) {
  const uint64_t meanGap = numbers.empty() ? 0 : numbers.back() / numbers.size();
  const unsigned lowBits = std::bit_width(meanGap / 2);
  out.write(lowBits, kParameterBits);
  uint64_t previous = 0;
  for (const uint64_t number : numbers) {
    const uint64_t gap = number - std::exchange(previous, number);
    for (uint64_t quotient = gap >> lowBits; quotient > 0; --quotient) out.write(1, 1);
    out.write(gap << 1, lowBits + 1);
  }
}

class AscendingReader {
 public:
  explicit AscendingReader(BitReader& in) : in_(in), lowBits_(in.read(kParameterBits)) {}

  uint64_t next() {
    while (in_.read(1) != 0) number_ += uint64_t{1} << lowBits_;
    return number_ += in_.read(lowBits_);
  }

 private:
  BitReader& in_;
  unsigned lowBits_;
  uint64_t number_ = 0;
};

// Overwrites both arrays.
void writeEdits(Words base, Words result, Precision precision, BitWriter& out) {
  const auto [unused, gained] = precision;
  for (const uint64_t word : result) out.write(word >> (unused - gained), gained);

  size_t kept = 0;
  size_t removed = 0;
  size_t added = 0;
  for (;;) {
    const bool hasOld = kept + removed < base.size();
    const bool hasNew = kept + added < result.size();
    if (!hasOld && !hasNew) break;
    const uint64_t before = hasOld ? base[kept + removed] >> unused : 0;
    const uint64_t after = hasNew ? result[kept + added] >> unused : 0;
    if (!hasNew || (hasOld && before < after)) {
      base[removed++] = kept;
    } else if (!hasOld || after < before) {
      result[added++] = after;
    } else {
      ++kept;
    }
  }
  out.write(removed, kCountBits);
  writeAscending(base.first(removed), out);
  writeAscending(result.first(added), out);
}

// Overwrites `base`. `result` begins as zeros. Each step moves on in an array or in the patch.
bool applyEdits(Words base, Words result, Precision precision, BitReader& in) {
  const auto [unused, gained] = precision;
  if (gained > 0) {
    for (uint64_t& word : result) word = in.read(gained) << (unused - gained);
  }

  const size_t removed = in.read(kCountBits);
  const size_t kept = base.size() - removed;
  if (removed > base.size() || kept > result.size()) return false;
  AscendingReader keptBefore(in);
  for (size_t gone = 0, at = 0; gone <= removed; ++gone) {
    const uint64_t end = gone < removed ? keptBefore.next() : kept;
    if (end > kept) return false;
    for (; at < end; ++at) base[at] = base[at + gone];
  }

  AscendingReader additions(in);
  for (size_t added = 0, at = 0;; ++added) {
    const bool isLast = kept + added == result.size();
    const uint64_t word = isLast ? UINT64_MAX : additions.next() << unused;
    for (; at < kept && base[at] <= word; ++at) result[at + added] |= base[at];
    if (isLast) return true;
    result[at + added] |= word;
  }
}

}  // namespace

bool write(Bytes base, Bytes result, BitWriter& out) {
  Lists before;
  Lists after;
  Error ignored;
  if (!before.read(base, ignored) || !after.read(result, ignored)) return false;
  writeEdits(before.prefixes, after.prefixes, precisionOf(before, after), out);
  writeEdits(before.exceptions, after.exceptions, {}, out);
  return true;
}

bool apply(Bytes base, std::span<uint8_t> result, BitReader& in, Error& error) {
  Lists before;
  Lists after;
  if (!before.read(base, error) || !after.allocate(result, error)) return false;
  if (!applyEdits(before.prefixes, after.prefixes, precisionOf(before, after), in) ||
      !applyEdits(before.exceptions, after.exceptions, {}, in)) {
    return error.set(ErrorCode::kCorrupt, "the file has an impossible $", "delta");
  }
  uint8_t* const body = &result[frame::kFilter.headerBytes];
  after.layout.write(after.prefixes.data(), body);
  std::memcpy(body + after.layout.byteSize(), after.exceptions.data(),
              after.exceptions.size_bytes());
  return true;
}

}  // namespace bloomery::list_edits
