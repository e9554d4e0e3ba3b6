#pragma once

#include "bloomery/rotating_filter.hpp"

namespace bloomery {

// What the table of kinds knows of a class that owns its memory.
struct OwnerType {
  std::unique_ptr<Filter> (*read)(const Settings& settings, Reader& body, Error& error);
  // The payload for a target, or 0. Only the rotating kind uses the rotation.
  uint64_t (*plannedBytes)(const Settings& target, Rotation rotation, Error& error);
  // Whether the kind's own SIMD code gives a known answer; null if it has none.
  bool (*checkSimd)();
};

template <typename Owner, typename Planner = Owner>
constexpr OwnerType ownerType(bool (*checkSimd)() = nullptr) {
  return {
      [](const Settings& settings, Reader& body, Error& error) -> std::unique_ptr<Filter> {
        return Owner::read(settings, body, error);
      },
      [](const Settings& target, [[maybe_unused]] Rotation rotation, Error& error) {
        if constexpr (requires { Planner::plannedBytes(target, error); }) {
          return Planner::plannedBytes(target, error);
        } else {
          return Planner::plannedBytes(target, rotation, error);
        }
      },
      checkSimd,
  };
}

}  // namespace bloomery
