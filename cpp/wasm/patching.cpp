// What the patching module adds to query.cpp. It is a module of its own, so that a page which
// follows no published file does not download it. An instance applies one patch, and so frees
// nothing.
#include "allocate.hpp"
#include "patches/decode.hpp"
#include "small.hpp"

extern "C" void free(void* /*block*/) {}

// Each block takes new pages.
void* bloomery::allocateBlock(size_t size) {
  constexpr size_t kPageBytes = 0x10000;
  const size_t page = __builtin_wasm_memory_grow(0, size / kPageBytes + 1);
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  return page == SIZE_MAX ? nullptr : reinterpret_cast<void*>(page * kPageBytes);
}

namespace bloomery::wasm {
namespace {

[[clang::no_destroy]] Buffer result;

}  // namespace

EXPORT(allocate)(size_t size) { return allocateBlock(size); }

// The results are the new file's address and size. The client has loaded `file`, and it loads the
// new one next, so neither is checked here.
EXPORT(decodePatch)(const uint8_t* file, size_t fileSize, const uint8_t* patch, size_t patchSize) {
  const bool isDecoded =
      checkPatch({patch, patchSize}, lastError) &&
      bloomery::decodePatch({file, fileSize}, {patch, patchSize}, result, lastError);
  return isDecoded ? outcome(0, addressOf(result.data()), result.size()) : outcome(lastError);
}

}  // namespace bloomery::wasm
