#include "bloomery/simd_check.hpp"

#include "kinds/lookup.hpp"
#include "kinds/owner_type.hpp"
#include "schemes/blake2b_hash.hpp"

namespace bloomery {

bool checkSimd() {
  // The lanes get messages of one block and of two. The answers are the reference code's.
  uint8_t message[200];
  for (size_t i = 0; i < sizeof message; ++i) message[i] = i;
  Digest digests[2];
  blake2bPair({message, 3}, message, load<Salt>(message), digests);
  if (digests[0].low != 0xb7d84640a41beff6 || digests[1].high != 0xbdb7411c30da8d1e) return false;

  return std::all_of(std::begin(kKinds), std::end(kKinds), [](const KindRow& row) {
    return row.owner->checkSimd == nullptr || row.owner->checkSimd();
  });
}

}  // namespace bloomery
