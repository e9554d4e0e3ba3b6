// What the small modules share: plain exports over a view, with no glue and no allocator.
// ts/engine/small/ is the other side, and decides where views, files and keys lie.
#pragma once

#include "bloomery/error.hpp"

#define EXPORT(name) [[clang::export_name(#name)]] extern auto name

// The linker's mark for the end of the module's own data and stack.
extern "C" uint8_t __heap_base;  // NOLINT(bugprone-reserved-identifier)

namespace bloomery::wasm {

// JavaScript leaves this much room for a view.
inline constexpr size_t kViewBytes = 192;

inline Error lastError;

// What openView returns: 0, or the code of its error.
inline int outcome(bool opened) { return opened ? 0 : static_cast<int>(lastError.code); }

// NOLINTBEGIN(misc-definitions-in-headers): a module is one file.
EXPORT(heapStart)() { return &__heap_base; }
EXPORT(errorMessage)() { return lastError.message; }
EXPORT(errorSubject)() { return lastError.subject; }
EXPORT(errorValue)(size_t index) { return lastError.values[index]; }
// NOLINTEND(misc-definitions-in-headers)

}  // namespace bloomery::wasm
