// What the small modules share: plain exports over a view, with no glue and no allocator.
// ts/engine/small/ is the other side, and decides where views, files and keys lie.
#pragma once

#include "bloomery/error.hpp"

#define EXPORT(name) [[clang::export_name(#name)]] extern auto name

namespace bloomery::wasm {

// JavaScript leaves this much room for a view.
inline constexpr size_t kViewBytes = 192;

inline Error lastError;

// What openView returns: 0, or the code of its error.
inline int outcome(bool opened) { return opened ? 0 : static_cast<int>(lastError.code); }

}  // namespace bloomery::wasm
