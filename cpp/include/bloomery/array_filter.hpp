#pragma once

#include "bloomery/filter.hpp"

namespace bloomery {

// A filter that is one array of m cells, of which a key touches k: bits, or counters.
class ArrayFilter : public MutableFilter {
 public:
  const Shape& shape() const { return shape_; }
  Bytes cells() const { return cells_; }
  uint64_t byteSize() const override { return cells_.size(); }

  // Writes the k positions of a key.
  virtual void positions(Bytes key, uint64_t* positions) const;

 protected:
  ArrayFilter(Kind kind, const Settings& settings, Shape shape)
      : MutableFilter(kind, settings), shape_(shape) {}

  // Checks the shape and makes the cells, all zero.
  [[nodiscard]] bool allocate(uint64_t bitsPerCell, Error& error);
  uint8_t* mutableCells() { return cells_.data(); }
  void writeBody(Writer& body) const override;

 private:
  Shape shape_;
  Buffer storage_;
  std::span<uint8_t> cells_;  // in storage_, from the start of a cache line
};

}  // namespace bloomery
