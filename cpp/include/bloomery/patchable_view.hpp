#pragma once

#include "bloomery/exceptions.hpp"
#include "bloomery/prefix_list.hpp"

namespace bloomery {

// A patchable filter in the borrowed body of a file.
class PatchableView {
 public:
  // Checks the body, and points into it.
  [[nodiscard]] bool read(const Settings& settings, Reader& body);

  bool contains(const Digest& digest) const {
    return prefixes_.contains(digest.low) && !exceptions_.has(digest.low);
  }
  uint64_t byteSize() const { return prefixes_.byteSize() + exceptions_.bytes().size(); }
  const PrefixList& prefixes() const { return prefixes_; }
  Exceptions exceptions() const { return exceptions_; }

 private:
  PrefixList prefixes_;
  Exceptions exceptions_;
};

}  // namespace bloomery
