// What the small modules share: plain exports over a view, with no glue and no allocator.
// ts/engine/small/ is the other side, and decides where views, files and keys lie.
#pragma once

#include <array>

#include "bloomery/error.hpp"

#define EXPORT(name) [[clang::export_name(#name)]] extern auto name

namespace bloomery::wasm {

// JavaScript leaves this much room for a view.
inline constexpr size_t kViewBytes = 192;

inline Error lastError;

// An export that can fail returns the address of this: 0 and its results, or else an error's code,
// message, subject and two values. ts/engine/small/outcome.ts reads it.
using Outcome = std::array<double, 6>;

inline double addressOf(const void* pointer) { return reinterpret_cast<uintptr_t>(pointer); }

// The outcome is valid until the next one is made.
const Outcome* outcome(double code, double first, double second, double third = 0,
                       double fourth = 0, double fifth = 0);
const Outcome* outcome(const Error& error);

}  // namespace bloomery::wasm
