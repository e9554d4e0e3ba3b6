#pragma once

#include "bloomery/fixed_filter.hpp"

namespace bloomery {

// A filter of a fixed list, close to the minimum possible size. Its capacity is the number of
// distinct keys. StaticBuilder makes one.
class StaticFilter final : public FixedFilter {
 public:
  using Pointer = std::unique_ptr<StaticFilter>;
  static constexpr size_t kMaxLayers = StaticView::kMaxLayers;

  static Pointer read(const Settings& settings, Reader& body, Error& error) {
    return readAs<StaticFilter>(settings, body, error);
  }

  // Only the rate and the count apply.
  Stats stats() const override;

  // For make(); use the factories.
  explicit StaticFilter(const Settings& settings) : FixedFilter(Kind::kStatic, settings) {}

 private:
  bool contains(const Digest& digest) const override { return view_.contains(digest); }
  void markMatches(Digests digests, uint8_t* answers) const override {
    view_.markMatches(digests, answers);
  }
  Exceptions exceptions() const override { return view_.exceptions(); }
  bool readView(Reader& body) override { return view_.read(settings(), body); }

  StaticView view_ = {};
};

class StaticBuilder : public FixedBuilder {
 public:
  // The target's scheme and capacity are ignored.
  static std::unique_ptr<StaticBuilder> create(Settings target, Error& error);
  // Close to the payload for the target's capacity, or 0.
  static uint64_t plannedBytes(const Settings& target, Error& error);

  StaticFilter::Pointer build(Error& error) { return buildAs<StaticFilter>(error); }

  // For make(); use create.
  explicit StaticBuilder(const Settings& target) : FixedBuilder(target) {}

 private:
  std::unique_ptr<FixedFilter> encode(HashSpan members, HashSpan excluded, Buffer& body,
                                      Error& error) const override;
};

}  // namespace bloomery
