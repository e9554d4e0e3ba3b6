#include <blake2b-ref.c>  // NOLINT(bugprone-suspicious-include)

#include "support.hpp"

namespace bloomery::testing {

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

}  // namespace bloomery::testing
