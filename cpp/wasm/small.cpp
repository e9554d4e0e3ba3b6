// The exports of every small module.
#include "small.hpp"

// The linker's mark for the end of the module's own data and stack.
extern "C" uint8_t __heap_base;  // NOLINT(bugprone-reserved-identifier)

namespace bloomery::wasm {

EXPORT(heapStart)() { return &__heap_base; }
EXPORT(errorMessage)() { return lastError.message; }
EXPORT(errorSubject)() { return lastError.subject; }
EXPORT(errorValue)(size_t index) { return lastError.values[index]; }

}  // namespace bloomery::wasm
