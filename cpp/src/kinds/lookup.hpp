// Reading the table of kinds.
#pragma once

#include <functional>

#include "bloomery/settings.hpp"

namespace bloomery {

inline constexpr size_t kKindCount = std::size(kKinds);
constexpr size_t indexOf(Kind kind) { return static_cast<size_t>(kind) - 1; }
constexpr bool isKnown(Kind kind) { return indexOf(kind) < kKindCount; }

static_assert(
    [] {
      size_t next = 0;
      for (const KindRow& row : kKinds) {
        if (indexOf(row.kind) != next++) return false;
      }
      return true;
    }(),
    "the rows must be in the order of their numbers");

// A field or a function of a known kind's row. The column is copied out at compile time, so a
// program that asks only for views links no owner.
template <auto kField>
auto lookUp(Kind kind) {
  static constexpr auto kColumn = [] {
    std::array<std::decay_t<decltype(std::invoke(kField, kKinds[0]))>, kKindCount> column = {};
    for (size_t i = 0; i < kKindCount; ++i) column[i] = std::invoke(kField, kKinds[i]);
    return column;
  }();
  return kColumn[indexOf(kind)];
}

}  // namespace bloomery
