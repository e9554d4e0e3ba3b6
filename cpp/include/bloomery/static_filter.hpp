#pragma once

#include "bloomery/filter.hpp"
#include "bloomery/static_view.hpp"

namespace bloomery {

// A filter of a fixed list, close to the minimum possible size. Its scheme is xxh64, and its
// capacity is the number of distinct keys. StaticBuilder makes one.
class StaticFilter final : public Filter {
 public:
  using Pointer = std::unique_ptr<StaticFilter>;
  static constexpr double kMinRate = StaticView::kMinRate;
  static constexpr double kMaxRate = StaticView::kMaxRate;
  static constexpr size_t kMaxLayers = StaticView::kMaxLayers;

  static Pointer read(const Settings& settings, Reader& body, Error& error);

  uint64_t byteSize() const override { return body_.size(); }
  // Only the rate and the count apply.
  Stats stats() const override;
  // One for each excluded key that the layers would have let through, and three for each allowed
  // key.
  size_t exceptionCount() const { return view_.exceptionCount(); }

  // For make(); use the factories.
  explicit StaticFilter(const Settings& settings) : Filter(Kind::kStatic, settings) {}

 private:
  friend class StaticBuilder;

  bool contains(const Digest& digest) const override { return view_.contains(digest); }
  Exceptions exceptions() const override { return view_.exceptions(); }
  void writeBody(Writer& body) const override;

  // Call it whenever the body has changed.
  [[nodiscard]] bool viewBody(Error& error);

  Buffer body_;
  StaticView view_ = {};
};

// Collects keys, keeping 8 bytes of each, and then builds once. The result depends on the sets
// alone, not on order or repeats.
class StaticBuilder : public Allocated {
 public:
  // In each list, repeats included.
  static constexpr size_t kMaxKeys = 100'000'000;

  // The target's scheme and capacity are ignored.
  static std::unique_ptr<StaticBuilder> create(Settings target, Error& error);
  // Close to the payload for the target's capacity, or 0.
  static uint64_t plannedBytes(const Settings& target, Error& error);

  [[nodiscard]] bool add(KeyBatch keys, Error& error) { return append(members_, keys, error); }
  // Keys that must answer "no".
  [[nodiscard]] bool exclude(KeyBatch keys, Error& error) { return append(excluded_, keys, error); }
  // Excluded keys for which isAllowed is true.
  [[nodiscard]] bool allow(KeyBatch keys, Error& error);
  // Fails with kConflictingKey if a key is in both lists; the error's first value is then its
  // index among the excluded and allowed keys, in the order in which they came.
  StaticFilter::Pointer build(Error& error);

  // For make(); use create.
  explicit StaticBuilder(const Settings& target)
      : target_(target), hasher_(target.scheme, target.salt) {}

 private:
  struct Hashes {
    Buffer buffer;
    size_t count = 0;

    std::span<uint64_t> all() const { return {buffer.as<uint64_t>(), count}; }
    [[nodiscard]] bool reserve(uint64_t more, Error& error);
    void push(uint64_t hash) { buffer.as<uint64_t>()[count++] = hash; }
  };

  [[nodiscard]] bool append(Hashes& list, KeyBatch keys, Error& error);

  Settings target_;
  Hasher hasher_;
  Hashes members_;
  Hashes excluded_;
  Hashes marks_;  // of the allowed keys
};

}  // namespace bloomery
