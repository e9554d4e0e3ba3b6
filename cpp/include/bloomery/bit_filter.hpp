#pragma once

#include "bloomery/array_filter.hpp"

namespace bloomery {

// A filter that is one array of bits, so that two of them can be combined bit by bit.
class BitFilter : public ArrayFilter {
 public:
  enum class Combination : uint8_t { kUnion, kIntersection };

  // The name of the first setting that differs, or null if the two can be combined.
  const char* incompatibility(const BitFilter& other) const;
  // Compatible, and the same bits.
  bool equals(const BitFilter& other) const;

  // These two give a filter of this one's kind.
  std::unique_ptr<BitFilter> clone(Error& error) const;
  // The result has no generation, the older asOf, and the capacity and target that both share.
  std::unique_ptr<BitFilter> combine(const BitFilter& other, Combination combination,
                                     Error& error) const;

 protected:
  using ArrayFilter::ArrayFilter;

  // An empty filter of this kind and shape.
  virtual std::unique_ptr<BitFilter> emptyCopy(const Settings& settings, Error& error) const = 0;

  template <typename Own>
  static std::unique_ptr<Own> as(std::unique_ptr<BitFilter> filter) {
    return std::unique_ptr<Own>(static_cast<Own*>(filter.release()));
  }
};

}  // namespace bloomery
