// The formulas: from a target to a shape, and from a shape or its bits back to a rate.
// docs/internals/sizing.md gives the reasons and the measurements.
#pragma once

#include "bloomery/error.hpp"
#include "bloomery/settings.hpp"

namespace bloomery {

struct Stats {
  uint64_t bitCount = 0;
  uint64_t setBits = 0;
  double estimatedCount = 0;  // infinite when every bit is set
  double falsePositiveRate = 0;
  bool overloaded = false;

  // Joins the figures of another array that the same queries go through.
  void include(const Stats& part);
};

[[nodiscard]] bool checkShape(Scheme scheme, Shape shape, Error& error);
[[nodiscard]] bool checkTarget(const Settings& target, Error& error);
[[nodiscard]] bool checkPayload(uint64_t byteSize, Error& error);

// The mean rate over filters of this shape that hold `keyCount` distinct keys.
double expectedRate(Scheme scheme, Shape shape, uint64_t keyCount);

// A shape whose expected rate at the target's capacity is within its rate.
[[nodiscard]] bool plan(const Settings& target, Shape& shape, Error& error);

// The target to plan one part of a larger filter for. It has room for bad luck, since there the
// promise is for each filter, not for the mean of many.
Settings withHeadroom(Settings target);
// Plans `part` with that headroom. A refusal shows the numbers of `whole`, which the caller knows.
[[nodiscard]] bool planPart(const Settings& whole, const Settings& part, Shape& shape,
                            Error& error);

// What `setBits` says of an array. `capacity` is 0 if there is none.
Stats estimate(Scheme scheme, Shape shape, uint64_t setBits, uint64_t capacity);

}  // namespace bloomery
