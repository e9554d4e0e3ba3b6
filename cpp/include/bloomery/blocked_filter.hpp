#pragma once

#include "bloomery/bit_filter.hpp"

namespace bloomery {

// A split-block Bloom filter: all eight bits of a key lie in one block of 32 bytes, so a lookup
// reads one cache line. The scheme must be xxh64. Without a salt, its bits are Parquet's.
class BlockedFilter final : public BitFilter {
 public:
  using Pointer = std::unique_ptr<BlockedFilter>;

  static Pointer forCapacity(const Settings& target, Error& error);
  static Pointer fromBits(const Settings& settings, Bytes bits, Error& error);
  static Pointer read(const Settings& settings, Reader& body, Error& error);
  // The payload that forCapacity would take, or 0.
  static uint64_t plannedBytes(const Settings& target, Error& error);
  // The mean rate over filters of so many blocks that hold `keyCount` distinct keys.
  static double expectedRate(uint64_t blockCount, uint64_t keyCount);

  Stats stats() const override;
  void positions(Bytes key, uint64_t* positions) const override;
  Pointer clone(Error& error) const { return as<BlockedFilter>(BitFilter::clone(error)); }
  Pointer combine(const BlockedFilter& other, Combination combination, Error& error) const {
    return as<BlockedFilter>(BitFilter::combine(other, combination, error));
  }

  // For make(); use the factories.
  BlockedFilter(const Settings& settings, Shape shape)
      : BitFilter(Kind::kBlocked, settings, shape) {}

 private:
  static Pointer create(const Settings& settings, uint64_t byteSize, Error& error);

  std::unique_ptr<BitFilter> emptyCopy(const Settings& settings, Error& error) const override;
  bool contains(const Digest& digest) const override;
  void markMatches(Digests digests, uint8_t* answers) const override;
  Added insert(const Digest& digest, Error& error) override;
  bool insertAll(Digests digests, Error& error) override;
};

}  // namespace bloomery
