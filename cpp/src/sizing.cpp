#include "bloomery/sizing.hpp"

#include <limits>

#include "schemes/schemes.hpp"

namespace bloomery {
namespace {

// How many standard deviations above its mean a fill may be before it counts as overloaded.
constexpr double kOverloadDeviations = 4.5;

double expectedFill(Scheme scheme, Shape shape, uint64_t keyCount) {
  return atLeastOnce(withScheme(scheme, [&](auto chosen) { return chosen.fillByOneKey(shape); }),
                     keyCount);
}

// The rate when each probe finds a set bit with chance `hit`, and `keyCount` keys are in.
double rateAt(Scheme scheme, Shape shape, double hit, double keyCount) {
  if (hit >= 1) return 1;
  const double floor = withScheme(
      scheme, [&](auto chosen) { return chosen.rateFloor(real(shape.bitCount), hit, keyCount); });
  return std::min(1.0, power(hit, shape.hashCount) + floor);
}

}  // namespace

Failure outOfReach(const Settings& target, Error& error) {
  return error.set(ErrorCode::kInvalidArgument,
                   "capacity % at falsePositiveRate % needs over 2^33 bits, or a wider hash",
                   real(target.capacity), target.targetRate);
}

uint64_t smallestHashCount(const Settings& target, uint64_t bitCount, uint64_t max) {
  for (uint64_t k = 1; k <= std::min(max, bitCount); ++k) {
    if (expectedRate(target.scheme, {bitCount, k}, target.capacity) <= target.targetRate) return k;
  }
  return 0;
}

void Stats::include(const Stats& part) {
  bitCount += part.bitCount;
  setBits += part.setBits;
  estimatedCount += part.estimatedCount;
  falsePositiveRate = either(falsePositiveRate, part.falsePositiveRate);
  overloaded |= part.overloaded;
}

bool checkShape(Scheme scheme, Shape shape, Error& error) {
  constexpr auto kCode = ErrorCode::kInvalidArgument;
  constexpr auto kRange = "$ must be from 1 to %, got %";
  const auto [m, k] = shape;
  if (m < 1 || m > kMaxBits) return error.set(kCode, kRange, "bitCount", real(kMaxBits), real(m));
  if (k < 1 || k > m) return error.set(kCode, kRange, "hashCount", real(m), real(k));
  return withScheme(scheme, [&](auto chosen) -> bool {
    return chosen.allows(shape.bitCount) ||
           error.set(kCode, "bitCount must be $, got %", chosen.kShapeRule, real(shape.bitCount));
  });
}

bool checkTarget(const Settings& target, Error& error) {
  if (target.capacity < 1 || target.capacity > kMaxWhole) {
    return error.set(ErrorCode::kInvalidArgument, "$ must be from 1 to %, got %", "capacity",
                     real(kMaxWhole), real(target.capacity));
  }
  if (!(target.targetRate > 0 && target.targetRate < 1)) {
    return error.set(ErrorCode::kInvalidArgument,
                     "falsePositiveRate must be above 0 and below 1, got %", target.targetRate);
  }
  return true;
}

bool checkPayload(uint64_t byteSize, Error& error) {
  return byteSize <= kMaxBits / 8 ||
         error.set(ErrorCode::kInvalidArgument, "the filter would take % bytes; the limit is %",
                   real(byteSize), real(kMaxBits / 8));
}

double expectedRate(Scheme scheme, Shape shape, uint64_t keyCount) {
  if (keyCount == 0) return 0;
  const double fill = expectedFill(scheme, shape, keyCount);
  const double hit = withScheme(scheme, [&](auto chosen) { return chosen.hitChance(shape, fill); });
  return rateAt(scheme, shape, hit, real(keyCount));
}

bool plan(const Settings& target, Shape& shape, Error& error) {
  if (!checkTarget(target, error)) return false;
  const double bestHashes = negativeLog(target.targetRate) / kLn2;
  const Textbook textbook = {real(target.capacity) * bestHashes / kLn2,
                             static_cast<uint64_t>(bestHashes) + 2};
  shape = {};
  if (textbook.bitCount <= real(kMaxBits)) {
    shape = withScheme(target.scheme, [&](auto chosen) { return chosen.plan(target, textbook); });
  }
  return shape.hashCount != 0 || outOfReach(target, error);
}

Settings withHeadroom(Settings target) {
  // sqrt(n) more keys is three standard deviations of the rate when k is 4, and more beyond. The
  // last term is for keys that already matched, which fill no capacity.
  const double n = real(target.capacity);
  target.capacity += static_cast<uint64_t>(1 + std::sqrt(n) + n * target.targetRate);
  return target;
}

bool planPart(const Settings& whole, const Settings& part, Shape& shape, Error& error) {
  return checkTarget(whole, error) &&
         (plan(withHeadroom(part), shape, error) || outOfReach(whole, error));
}

Stats estimate(Scheme scheme, Shape shape, uint64_t setBits, uint64_t capacity) {
  const double m = real(shape.bitCount);
  const double k = real(shape.hashCount);
  const double fill = real(setBits) / m;
  const double count = fill < 1 ? std::ceil(m / k * negativeLog(1 - fill) - 0.5) + 0.0
                                : std::numeric_limits<double>::infinity();
  double explained = m / 2;
  if (capacity != 0) {
    const double mean = expectedFill(scheme, shape, capacity);
    const double probes = k * real(capacity);
    const double variance = m * (1 - mean) * std::max(0.0, mean - (1 - mean) * probes / m);
    explained = std::min(probes, m * mean + kOverloadDeviations * std::sqrt(variance) + 1);
  }
  return {shape.bitCount, setBits, count, rateAt(scheme, shape, fill, count),
          real(setBits) > explained};
}

}  // namespace bloomery
