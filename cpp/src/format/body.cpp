#include "format/body.hpp"

#include "bit_array.hpp"
#include "schemes/schemes.hpp"

namespace bloomery {

void Writer::bytes(Bytes bytes) {
  if (destination_ != nullptr) std::copy(bytes.begin(), bytes.end(), destination_ + size_);
  size_ += bytes.size();
}

void Writer::number(uint64_t value) {
  if (destination_ != nullptr) store(destination_ + size_, value);
  size_ += sizeof value;
}

void Writer::shape(Shape shape) {
  number(shape.bitCount);
  number(shape.hashCount);
}

[[gnu::noinline]] bool Reader::require(bool holds, const char* field) {
  if (ok_ && !holds) ok_ = error_.set(ErrorCode::kCorrupt, "the file has an impossible $", field);
  return ok_;
}

Bytes Reader::bytes(uint64_t count) {
  if (!require(count <= rest_.size(), "length")) return {};
  const Bytes taken = rest_.first(count);
  rest_ = rest_.subspan(count);
  return taken;
}

uint64_t Reader::number(const char* field, uint64_t min, uint64_t max) {
  const Bytes taken = bytes(8);
  const uint64_t value = taken.empty() ? 0 : load<uint64_t>(taken.data());
  return require(value >= min && value <= max, field) ? value : 0;
}

Shape Reader::shape(Scheme scheme) {
  const uint64_t m = number("bitCount", 1, kMaxBits);
  const uint64_t k = number("hashCount", 1, m);
  const bool allowed = withScheme(scheme, [&](auto chosen) { return chosen.allows(m); });
  return require(allowed, "bitCount") ? Shape{m, k} : Shape{};
}

Bytes Reader::bits(uint64_t bitCount) {
  const Bytes taken = bytes(divideUp(bitCount, 8));
  require(ok_ && bit_array::paddingIsClear(taken, bitCount), "padding");
  return taken;
}

}  // namespace bloomery
