// What the native tests, the interop tool and the fuzzers share.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "bloomery/filter.hpp"

namespace bloomery::testing {

using Data = std::vector<uint8_t>;

inline Data copyOf(Bytes bytes) { return {bytes.begin(), bytes.end()}; }

inline Bytes text(std::string_view characters) {
  return {reinterpret_cast<const uint8_t*>(characters.data()), characters.size()};
}

inline std::string toHex(Bytes bytes) {
  std::string hex;
  for (const uint8_t byte : bytes) {
    hex += "0123456789abcdef"[byte >> 4];
    hex += "0123456789abcdef"[byte & 15];
  }
  return hex;
}

inline Data fromHex(std::string_view hex) {
  const auto digit = [&](size_t at) { return hex[at] <= '9' ? hex[at] - '0' : hex[at] - 'a' + 10; };
  Data bytes(hex.size() / 2);
  for (size_t i = 0; i < bytes.size(); ++i) bytes[i] = digit(2 * i) << 4 | digit(2 * i + 1);
  return bytes;
}

// Owns what a KeyBatch points to.
class Keys {
 public:
  Keys() = default;
  // "<prefix>0", "<prefix>1" and so on.
  Keys(const std::string& prefix, size_t count) {
    for (size_t i = 0; i < count; ++i) push(text(prefix + std::to_string(i)));
  }

  void push(Bytes key) {
    bytes_.insert(bytes_.end(), key.begin(), key.end());
    offsets_.push_back(bytes_.size());
  }
  size_t size() const { return offsets_.size() - 1; }
  KeyBatch batch() const { return {bytes_.data(), offsets_.data(), size()}; }
  Bytes operator[](size_t i) const { return batch()[i]; }

 private:
  Data bytes_;
  std::vector<uint32_t> offsets_ = {0};
};

inline Data answers(const Filter& filter, const Keys& keys) {
  Data found(keys.size(), 0xff);
  filter.mightContainMany(keys.batch(), found.data());
  return found;
}

// The filter's file, with its own stamp; empty on failure.
inline Data save(const Filter& filter) {
  Buffer file;
  Error error;
  return filter.serialize(filter.stamp(), file, error) ? copyOf(file.bytes()) : Data();
}

inline constexpr size_t kChecksumBytes = 32;

inline Bytes checksumOf(const Data& file) { return Bytes(file).last(kChecksumBytes); }

// Unkeyed BLAKE2b with the digest length of `digest`, by its authors' reference code.
void blake2bReference(Bytes message, const Salt& salt, std::span<uint8_t> digest);

// Writes the checksum of a file or patch over its last bytes.
inline void repairChecksum(Data& file) {
  const size_t covered = file.size() - kChecksumBytes;
  blake2bReference({file.data(), covered}, {}, {file.data() + covered, kChecksumBytes});
}

// Gives a file or patch its true length and checksum, so that a reader goes on to the other fields.
inline Data sealed(Data file) {
  constexpr size_t kLengthAt = 16;
  if (file.size() < kLengthAt + 8 + kChecksumBytes) return file;
  store<uint64_t>(&file[kLengthAt], file.size());
  repairChecksum(file);
  return file;
}

}  // namespace bloomery::testing
