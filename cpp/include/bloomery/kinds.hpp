// The table of kinds. To add a kind, give it a number, declare its types and append its row.
#pragma once

#include <cstdint>

namespace bloomery {

// These numbers are in files: append, never renumber.
enum class Kind : uint8_t {
  kBloom = 1,
  kCounting,
  kScalable,
  kRotating,
  kStatic,
  kBlocked,
  kPatchable
};

// How to read and plan a kind's class, and how to read and query its view. Each is defined beside
// that class or view.
struct OwnerType;
struct ViewType;
extern const OwnerType kBloomOwner, kCountingOwner, kScalableOwner, kRotatingOwner, kStaticOwner,
    kBlockedOwner, kPatchableOwner;
extern const ViewType kBloomView, kStaticView, kBlockedView, kPatchableView;

struct KindRow {
  Kind kind;
  const char* name;
  const OwnerType* owner;
  const ViewType* view;  // null for a kind that FilterView does not read
};

inline constexpr KindRow kKinds[] = {
    {Kind::kBloom, "bloom", &kBloomOwner, &kBloomView},
    {Kind::kCounting, "counting", &kCountingOwner, nullptr},
    {Kind::kScalable, "scalable", &kScalableOwner, nullptr},
    {Kind::kRotating, "rotating", &kRotatingOwner, nullptr},
    {Kind::kStatic, "static", &kStaticOwner, &kStaticView},
    {Kind::kBlocked, "blocked", &kBlockedOwner, &kBlockedView},
    {Kind::kPatchable, "patchable", &kPatchableOwner, &kPatchableView},
};

}  // namespace bloomery
