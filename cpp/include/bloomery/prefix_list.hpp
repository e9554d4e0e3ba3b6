#pragma once

#include "bloomery/bytes.hpp"

namespace bloomery {

class Reader;

// The top bits of 64-bit hashes, sorted and in Elias-Fano coding, in borrowed bytes. A prefix's
// high bits are its bucket, and are written in unary; its low bits are written as they are. An
// index counts the prefixes before every 128th bucket. docs/internals/format.md has the layout.
class PrefixList {
 public:
  // One unaligned 8-byte load must hold any field. That is enough for kMaxCount at a rate of 1e-9.
  static constexpr uint32_t kMaxPrecision = 57;
  // Positions of bits then fit in 32 bits.
  static constexpr uint32_t kMaxCount = 100'000'000;
  // The precision and the count, which come first.
  static constexpr size_t kFieldBytes = 16;

  PrefixList() = default;
  // A layout without bytes. 2^precision must be at least twice the count.
  PrefixList(uint32_t precision, uint32_t count);

  // Checks the two fields, and points at the bits after them.
  [[nodiscard]] bool locate(Reader& body);
  // Does that, and checks every bit. Call it before `contains`. If `prefixes` is given, it gets the
  // list as one word for each prefix, with the prefix in its top bits.
  [[nodiscard]] bool read(Reader& body, uint64_t* prefixes = nullptr);
  // Writes the whole list over byteSize() zeros. Hashes that are out of order are safe to write,
  // and give a list that `read` refuses.
  void write(const uint64_t* hashes, uint8_t* destination) const;

  bool contains(uint64_t hash) const;
  uint32_t precision() const { return precision_; }
  uint32_t count() const { return count_; }
  // Zeros follow the last bit, so that no 8-byte load passes the end.
  size_t byteSize() const { return kFieldBytes + endAt_ / 8 + 8; }

 private:
  bool isSet(uint32_t at) const;
  uint64_t bitsFrom(uint32_t at) const;
  uint64_t lowPart(uint32_t index) const;
  uint32_t countBefore(uint32_t bucket) const;

  const uint8_t* bits_;
  uint32_t precision_;
  uint32_t count_;
  uint32_t lowBits_;
  // Positions in `bits_`, where the index comes first.
  uint32_t lowPartsAt_;
  uint32_t bucketsAt_;
  uint32_t endAt_;
};

}  // namespace bloomery
