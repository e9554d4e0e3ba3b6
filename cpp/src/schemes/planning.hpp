// What the planners share.
#pragma once

#include "bloomery/sizing.hpp"

namespace bloomery {

// What the textbook formulas say of a target. They are too hopeful for small filters.
struct Textbook {
  double bitCount;
  uint64_t maxHashCount;  // the largest k that is worth trying at that size
};

// The smallest k, up to `max`, at which `bitCount` bits meet the target; or 0.
uint64_t smallestHashCount(const Settings& target, uint64_t bitCount, uint64_t max);

// The error for a target that no filter within the size limit meets.
Failure outOfReach(const Settings& target, Error& error);

}  // namespace bloomery
