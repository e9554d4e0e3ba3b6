// The calls that are made for each key. They are plain exports, which skip embind's invoker.
#include <emscripten/emscripten.h>

#include "bloomery/counting_filter.hpp"
#include "bloomery/rotating_filter.hpp"
#include "exchange.hpp"

namespace bloomery::wasm {
extern "C" {

EMSCRIPTEN_KEEPALIVE bool query(const Filter* filter, const uint8_t* key, size_t size) {
  return filter->mightContain({key, size});
}

EMSCRIPTEN_KEEPALIVE bool isAllowed(const Filter* filter, const uint8_t* key, size_t size) {
  return filter->isAllowed({key, size});
}

// Bit 0 is set if the key was new. Bit 1 is set if JavaScript has more to do: the call failed, or
// memory grew.
EMSCRIPTEN_KEEPALIVE int add(MutableFilter* filter, const uint8_t* key, size_t size) {
  const size_t pages = __builtin_wasm_memory_size(0);
  const Added added = filter->add({key, size}, lastError);
  const bool isNews = added == Added::kFailed || pages != __builtin_wasm_memory_size(0);
  return (added == Added::kNew ? 1 : 0) | (isNews ? 2 : 0);
}

EMSCRIPTEN_KEEPALIVE bool removeKnownMember(CountingFilter* filter, const uint8_t* key,
                                            size_t size) {
  return filter->removeKnownMember({key, size}, lastError);
}

EMSCRIPTEN_KEEPALIVE void advanceTo(RotatingFilter* filter, double nowMs) {
  filter->advanceTo(integer(nowMs));
}
}
}  // namespace bloomery::wasm
