// The cursors with which each kind writes and reads the body of its file.
#pragma once

#include "bloomery/bytes.hpp"
#include "bloomery/settings.hpp"

namespace bloomery {

// With no destination it only counts, so one function gives both a body's size and its bytes.
class Writer {
 public:
  explicit Writer(uint8_t* destination = nullptr) : destination_(destination) {}

  void bytes(Bytes bytes);
  void number(uint64_t value);
  void shape(Shape shape);
  size_t size() const { return size_; }

 private:
  uint8_t* destination_;
  size_t size_ = 0;
};

// Never reads out of bounds. After the first fault it yields zeros and keeps that fault's error,
// so a run of reads needs one look at ok().
class Reader {
 public:
  Reader(Bytes bytes, Error& error) : rest_(bytes), error_(error) {}

  Bytes bytes(uint64_t count);
  uint64_t number(const char* field, uint64_t min, uint64_t max);
  Shape shape(Scheme scheme);
  // A packed array of `bitCount` bits, whose padding must be zero.
  Bytes bits(uint64_t bitCount);
  Bytes rest() const { return rest_; }
  // Goes on with `part` of the rest alone.
  void narrow(Bytes part) { rest_ = part; }

  // Marks the file as corrupt unless `holds`. Returns ok().
  bool require(bool holds, const char* field);
  // Requires that nothing is left.
  bool finish() { return require(rest_.empty(), "length"); }
  bool ok() const { return ok_; }

 private:
  Bytes rest_;
  Error& error_;
  bool ok_ = true;
};

}  // namespace bloomery
