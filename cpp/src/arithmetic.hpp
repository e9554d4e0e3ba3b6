// The little mathematics that sizing needs, from + - * / alone. Those are exact to the last bit on
// every platform, as libm is not, so all builds choose the same shapes; and libm's tables stay out
// of the download.
#pragma once

#include <cmath>
#include <cstdint>

namespace bloomery {

inline constexpr double kLn2 = 0.6931471805599453;

inline double real(uint64_t value) { return static_cast<double>(value); }

// The smallest number from 1 that is enough, by bisection; `max` if no smaller one is.
template <typename IsEnough>
uint64_t smallestUpTo(uint64_t max, IsEnough isEnough) {
  for (uint64_t tooSmall = 0; max - tooSmall > 1;) {
    const uint64_t middle = (tooSmall + max) / 2;
    (isEnough(middle) ? max : tooSmall) = middle;
  }
  return max;
}

inline double power(double base, uint64_t exponent) {
  double result = 1;
  for (; exponent != 0; exponent /= 2, base *= base) {
    if (exponent % 2 != 0) result *= base;
  }
  return result;
}

// The chance of at least one of two independent events.
inline double either(double a, double b) { return a + b * (1 - a); }

// 1 - (1 - chance)^tries, without losing a small chance in the subtraction.
inline double atLeastOnce(double chance, uint64_t tries) {
  double result = 0;
  for (; tries != 0; tries /= 2, chance = either(chance, chance)) {
    if (tries % 2 != 0) result = either(result, chance);
  }
  return result;
}

// -ln(x) for 0 < x <= 1, by the series of artanh after scaling x into [1/2, 1].
inline double negativeLog(double x) {
  double result = 0;
  for (; x < 0.5; x *= 2) result += kLn2;
  const double z = (1 - x) / (1 + x);
  double term = 2 * z;
  for (int odd = 1; odd < 40; odd += 2, term *= z * z) result += term / odd;
  return result;
}

}  // namespace bloomery
