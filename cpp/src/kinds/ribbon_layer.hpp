// Solving one layer of a static filter.
#pragma once

#include "kinds/ribbon.hpp"

namespace bloomery::ribbon {

// Rates between powers of two come from giving some keys `width` bits and the others one more.
struct Widths {
  uint32_t width;
  double narrowShare;
};
Widths widthsFor(double rate);

// Appends to `body` a layer for `hashes`, which are sorted and distinct. Leaves in `hashes` the
// next layer's hashes of the keys that it bumped, unsorted.
[[nodiscard]] bool appendLayer(std::span<uint64_t>& hashes, size_t depth, Widths widths,
                               uint64_t seed, Buffer& body, Error& error);

}  // namespace bloomery::ribbon
