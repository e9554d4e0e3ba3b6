#pragma once

#include "bloomery/fixed_filter.hpp"
#include "bloomery/patchable_view.hpp"

namespace bloomery {

// A filter of a list that changes between builds: a sorted list of hash prefixes. A patch between
// two of them holds only what was added and removed. PatchableBuilder makes one.
class PatchableFilter final : public FixedFilter {
 public:
  using Pointer = std::unique_ptr<PatchableFilter>;

  static Pointer read(const Settings& settings, Reader& body, Error& error) {
    return readAs<PatchableFilter>(settings, body, error);
  }

  // Only the rate and the count, which is exact, apply.
  Stats stats() const override;
  // How many bits of each key's hash it keeps.
  uint32_t precision() const { return view_.prefixes().precision(); }

  // For make(); use the factories.
  explicit PatchableFilter(const Settings& settings) : FixedFilter(Kind::kPatchable, settings) {}

 private:
  bool contains(const Digest& digest) const override { return view_.contains(digest); }
  Exceptions exceptions() const override { return view_.exceptions(); }
  bool readView(Reader& body) override { return view_.read(settings(), body); }

  PatchableView view_ = {};
};

// The precision is the lowest that meets the target rate for the keys, or for the target's capacity
// if that is larger.
class PatchableBuilder final : public FixedBuilder {
 public:
  // The target's scheme is ignored, and its capacity may be 0.
  static std::unique_ptr<PatchableBuilder> create(const Settings& target, Error& error);
  // The payload for as many keys as the target's capacity, without exceptions; or 0.
  static uint64_t plannedBytes(const Settings& target, Error& error);

  PatchableFilter::Pointer build(Error& error) { return buildAs<PatchableFilter>(error); }

  // For make(); use create.
  explicit PatchableBuilder(const Settings& target) : FixedBuilder(target) {}

 private:
  std::unique_ptr<FixedFilter> encode(HashSpan members, HashSpan excluded, Buffer& body,
                                      Error& error) const override;
};

}  // namespace bloomery
