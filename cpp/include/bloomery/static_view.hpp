#pragma once

#include "bloomery/hashing.hpp"

namespace bloomery {

class Reader;

// A static filter in the borrowed body of a file.
class StaticView {
 public:
  static constexpr double kMinRate = 1e-9;
  static constexpr double kMaxRate = 0.5;
  static constexpr size_t kMaxLayers = 32;

  // Checks the body, and points into it.
  [[nodiscard]] bool read(const Settings& settings, Reader& body);

  bool contains(const Digest& digest) const;
  uint64_t byteSize() const { return exceptions_.data() + exceptions_.size() - body_; }
  size_t exceptionCount() const { return exceptions_.size() / 8; }
  double falsePositiveRate() const;

 private:
  bool isException(uint64_t hash) const;

  const uint8_t* body_;
  uint64_t seed_;
  uint32_t width_;
  Bytes exceptions_;  // they begin where the layers end
};

}  // namespace bloomery
