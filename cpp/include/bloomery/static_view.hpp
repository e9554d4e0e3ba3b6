#pragma once

#include "bloomery/exceptions.hpp"

namespace bloomery {

// A static filter in the borrowed body of a file.
class StaticView {
 public:
  static constexpr double kMinRate = 1e-9;
  static constexpr double kMaxRate = 0.5;
  static constexpr size_t kMaxLayers = 32;

  // What this kind and the patchable one require of a file's header.
  static void checkSettings(const Settings& settings, Reader& body);
  // Checks the body, and points into it.
  [[nodiscard]] bool read(const Settings& settings, Reader& body);

  bool contains(const Digest& digest) const;
  // Writes 0 or 1 for each digest.
  void markMatches(Digests digests, uint8_t* answers) const;
  uint64_t byteSize() const { return layersEnd() - body_ + exceptions_.bytes().size(); }
  Exceptions exceptions() const { return exceptions_; }
  size_t exceptionCount() const { return exceptions_.count(); }
  double falsePositiveRate() const;

 private:
  const uint8_t* layersEnd() const { return exceptions_.bytes().data(); }

  const uint8_t* body_;
  uint64_t seed_;
  uint32_t width_;
  Exceptions exceptions_;
};

}  // namespace bloomery
