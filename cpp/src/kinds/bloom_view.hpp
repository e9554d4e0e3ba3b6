#pragma once

#include "bit_array.hpp"
#include "format/body.hpp"

namespace bloomery {

// A Bloom filter in borrowed bits.
struct BloomView {
  Scheme scheme;
  Shape shape;
  Bytes bits;

  // Checks the body of a file, and points into it.
  [[nodiscard]] bool read(const Settings& settings, Reader& body);

  uint64_t byteSize() const { return bits.size(); }
  bool contains(const Digest& digest) const {
    return bit_array::contains(scheme, shape, bits.data(), digest);
  }
};

}  // namespace bloomery
