#pragma once

#include "bloomery/bit_filter.hpp"

namespace bloomery {

// The plain filter: m bits, k of them set for each key.
class BloomFilter final : public BitFilter {
 public:
  using Pointer = std::unique_ptr<BloomFilter>;

  static Pointer create(const Settings& settings, Shape shape, Error& error);
  static Pointer forCapacity(const Settings& target, Error& error);
  static Pointer fromBits(const Settings& settings, Shape shape, Bytes bits, Error& error);
  static Pointer read(const Settings& settings, Reader& body, Error& error);
  // The payload that forCapacity would take, or 0.
  static uint64_t plannedBytes(const Settings& target, Error& error);

  Stats stats() const override;
  Pointer clone(Error& error) const { return as<BloomFilter>(BitFilter::clone(error)); }
  Pointer combine(const BloomFilter& other, Combination combination, Error& error) const {
    return as<BloomFilter>(BitFilter::combine(other, combination, error));
  }

  // For make(); use the factories.
  BloomFilter(const Settings& settings, Shape shape) : BitFilter(Kind::kBloom, settings, shape) {}

 private:
  friend class CountingFilter;

  std::unique_ptr<BitFilter> emptyCopy(const Settings& settings, Error& error) const override;
  bool contains(const Digest& digest) const override;
  void markMatches(Digests digests, uint8_t* answers) const override;
  Added insert(const Digest& digest, Error& error) override;
  bool insertAll(Digests digests, Error& error) override;
};

}  // namespace bloomery
