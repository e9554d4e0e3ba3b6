// The source, not the header: its compression function is static.
#include <blake2b-ref.c>  // NOLINT(bugprone-suspicious-include)

#include "schemes/blake2b_hash.hpp"

namespace bloomery {

void blake2bReference(Bytes message, const Salt& salt, std::span<uint8_t> digest) {
  blake2b_param parameters;
  std::memset(&parameters, 0, sizeof parameters);
  parameters.digest_length = static_cast<uint8_t>(digest.size());
  parameters.fanout = 1;
  parameters.depth = 1;
  std::memcpy(parameters.salt, salt.data(), salt.size());

  blake2b_state state;
  blake2b_init_param(&state, &parameters);
  blake2b_update(&state, message.data(), message.size());
  blake2b_final(&state, digest.data(), digest.size());
}

[[gnu::noinline]] Digest blake2bKey(Bytes key, const Salt& salt) {
  if (kLanes == 1 || key.size() > BLAKE2B_BLOCKBYTES) {
    uint8_t digest[sizeof(Digest)];
    blake2bMessage(key, salt, digest);
    return load<Digest>(digest);
  }
  blake2b_state state;
  std::copy_n(blake2b_IV, 8, state.h);
  state.h[0] ^= kParameters | sizeof(Digest);
  state.h[4] ^= load<uint64_t>(salt.data());
  state.h[5] ^= load<uint64_t>(salt.data() + 8);
  state.t[0] = key.size();
  state.f[0] = ~uint64_t{0};
  state.t[1] = state.f[1] = 0;
  uint64_t block[16] = {};
  forEachWord(key, [&](size_t i, uint64_t word) { block[i] = word; });
  blake2b_compress(&state, reinterpret_cast<const uint8_t*>(block));
  return {state.h[0], state.h[1]};
}

}  // namespace bloomery
