#include "bloomery/bit_filter.hpp"

namespace bloomery {

const char* BitFilter::incompatibility(const BitFilter& other) const {
  if (kind() != other.kind()) return "kind";
  if (scheme() != other.scheme()) return "hash";
  if (shape().bitCount != other.shape().bitCount) return "bitCount";
  if (shape().hashCount != other.shape().hashCount) return "hashCount";
  if (!sameBytes(settings().salt, other.settings().salt)) return "salt";
  if (settings().keyRule != other.settings().keyRule) return "keyRule";
  return nullptr;
}

bool BitFilter::equals(const BitFilter& other) const {
  return incompatibility(other) == nullptr && sameBytes(cells(), other.cells());
}

std::unique_ptr<BitFilter> BitFilter::clone(Error& error) const {
  auto copy = emptyCopy(settings(), error);
  if (!copy) return nullptr;
  copy->setStamp(stamp());
  std::copy(cells().begin(), cells().end(), copy->mutableCells());
  return copy;
}

std::unique_ptr<BitFilter> BitFilter::combine(const BitFilter& other, Combination combination,
                                              Error& error) const {
  if (const char* field = incompatibility(other)) {
    return error.set(ErrorCode::kIncompatible, "the filters differ in $", field);
  }
  Settings shared = settings();
  if (shared.capacity != other.settings().capacity) shared.capacity = 0;
  if (shared.targetRate != other.settings().targetRate) shared.targetRate = 0;
  auto result = emptyCopy(shared, error);
  if (!result) return nullptr;

  result->setStamp({Stamp::kNone, std::min(stamp().asOf, other.stamp().asOf)});  // kNone is least
  std::transform(
      cells().begin(), cells().end(), other.cells().begin(), result->mutableCells(),
      [=](uint8_t a, uint8_t b) { return combination == Combination::kUnion ? a | b : a & b; });
  return result;
}

}  // namespace bloomery
