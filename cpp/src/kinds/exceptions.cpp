#include "bloomery/exceptions.hpp"

#include "format/body.hpp"
#include "schemes/blake2b_hash.hpp"

namespace bloomery {

[[gnu::cold]] Exceptions::Marks Exceptions::marksOf(Bytes allowedKey, const Hasher& hasher) {
  const Digest digest = blake2bKey(allowedKey, {});
  return {hasher.hash(allowedKey).low, digest.low, digest.high};
}

[[gnu::cold]] void Exceptions::read(Reader& body) {
  words_ = body.bytes(body.rest().size() / 8 * 8);
  for (size_t at = 8; at < words_.size(); at += 8) {
    body.require(load<uint64_t>(&words_[at - 8]) < load<uint64_t>(&words_[at]), "exception order");
  }
}

[[gnu::noinline]] bool Exceptions::has(uint64_t word) const {
  size_t low = 0;
  for (size_t high = count(); low < high;) {
    const size_t middle = (low + high) / 2;
    const auto listed = load<uint64_t>(&words_[8 * middle]);
    if (listed == word) return true;
    if (listed < word) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return false;
}

bool Exceptions::allows(Bytes key, const Hasher& hasher) const {
  // The fast hash rules out nearly every key.
  if (words_.empty() || !has(hasher.hash(key).low)) return false;
  const Digest digest = blake2bKey(key, {});
  return has(digest.low) && has(digest.high);
}

}  // namespace bloomery
