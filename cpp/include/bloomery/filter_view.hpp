#pragma once

#include <new>

#include "bloomery/exceptions.hpp"

namespace bloomery {

// What the table of kinds knows of a view. The first argument of each function is the view.
struct ViewType {
  bool (*read)(void* room, const Settings& settings, Reader& body, size_t& byteSize);
  bool (*contains)(const void* view, const Digest& digest);
  Exceptions (*exceptions)(const void* view);
};

// Queries a file where it lies: it allocates nothing and copies nothing. The file must stay
// unchanged for as long as the view is in use. It reads the kinds that have a view in kinds.hpp.
class FilterView {
 public:
  static constexpr size_t kRoomBytes = 64;

  // Makes every check that deserialize makes. A kind that has no view is kWrongKind. Call nothing
  // else until this has succeeded.
  [[nodiscard]] bool open(Bytes file, Error& error);

  Kind kind() const { return kind_; }
  const Settings& settings() const { return settings_; }
  const Stamp& stamp() const { return stamp_; }
  const Hasher& hasher() const { return hasher_; }
  // The payload alone.
  uint64_t byteSize() const { return byteSize_; }

  bool mightContain(Bytes key) const { return type_->contains(room_, hasher_.hash(key)); }
  // As Filter::isAllowed.
  bool isAllowed(Bytes key) const { return type_->exceptions(room_).allows(key, hasher_); }

 private:
  Kind kind_;
  Settings settings_;
  Stamp stamp_;
  Hasher hasher_;
  const ViewType* type_;
  size_t byteSize_;
  alignas(uint64_t) uint8_t room_[kRoomBytes];
};

template <typename View>
constexpr ViewType viewType() {
  static_assert(sizeof(View) <= FilterView::kRoomBytes && std::is_trivially_copyable_v<View>);
  return {
      [](void* room, const Settings& settings, Reader& body, size_t& byteSize) {
        View& view = *new (room) View;
        if (!view.read(settings, body)) return false;
        byteSize = view.byteSize();
        return true;
      },
      [](const void* view, const Digest& digest) {
        return static_cast<const View*>(view)->contains(digest);
      },
      []([[maybe_unused]] const void* view) {
        if constexpr (requires { &View::exceptions; }) {
          return static_cast<const View*>(view)->exceptions();
        }
        return Exceptions();
      },
  };
}

}  // namespace bloomery
