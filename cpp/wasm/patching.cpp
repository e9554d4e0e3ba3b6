// What the patching module adds to query.cpp. It is a module of its own, so that a page which
// follows no published file does not download it. An instance applies one patch, and so frees
// nothing.
#include "allocate.hpp"
#include "bloomery/patch.hpp"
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

EXPORT(apply)(const uint8_t* file, size_t fileSize, const uint8_t* patch, size_t patchSize) {
  return outcome(applyPatch({file, fileSize}, {patch, patchSize}, result, lastError));
}

EXPORT(resultAddress)() { return result.data(); }
EXPORT(resultSize)() { return result.size(); }

}  // namespace bloomery::wasm
