#pragma once

#include "bloomery/hashing.hpp"

namespace bloomery {

class Reader;

// The table that ends the body of a filter which is built once: ascending 64-bit words, borrowed.
// A key whose hash is in it is absent.
//
// An allowed key has three words there: its hash, and both halves of its BLAKE2b digest. A lookup
// of a domain stops at an allowed name, so a wrong match would be a false "no". XXH64 alone would
// not do, because anyone can construct a name that has a given XXH64 hash.
class Exceptions {
 public:
  using Marks = std::array<uint64_t, 3>;
  static Marks marksOf(Bytes allowedKey, const Hasher& hasher);

  // Takes and checks the rest of the body.
  void read(Reader& body);

  Bytes bytes() const { return words_; }
  size_t count() const { return words_.size() / 8; }
  bool has(uint64_t word) const;
  bool allows(Bytes key, const Hasher& hasher) const;

 private:
  Bytes words_;
};

}  // namespace bloomery
