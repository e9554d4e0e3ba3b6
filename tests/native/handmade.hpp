// Files put together from docs/internals/format.md, without the library's writer.
#pragma once

#include "support.hpp"

namespace bloomery::testing {

class Handmade {
 public:
  explicit Handmade(std::string_view hex) : content_(fromHex(hex)) {}

  // A header with no salt and no stamp.
  static Handmade filter(uint8_t kind, uint8_t scheme, uint64_t capacity = 0, double rate = 0) {
    return Handmade("89424c4d0d0a1a0a0100")
        .bytes({kind, scheme})
        .bytes(Data(44))
        .numbers({capacity, std::bit_cast<uint64_t>(rate), 0});
  }

  Handmade bytes(const Data& more) const {
    Handmade longer = *this;
    longer.content_.insert(longer.content_.end(), more.begin(), more.end());
    return longer;
  }

  Handmade numbers(std::initializer_list<uint64_t> values) const {
    Data more;
    for (const uint64_t value : values) {
      for (int shift = 0; shift < 64; shift += 8) more.push_back(value >> shift);
    }
    return bytes(more);
  }

  // A copy with one field changed.
  template <typename T = uint64_t>
  Handmade with(size_t offset, std::type_identity_t<T> value) const {
    Handmade changed = *this;
    store(&changed.content_.at(offset), value);
    return changed;
  }

  // With its length and checksum.
  Data file() const { return sealed(bytes(Data(kChecksumBytes)).content_); }

 private:
  Data content_;
};

}  // namespace bloomery::testing
