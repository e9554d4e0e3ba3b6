// How the WebAssembly modules differ from an ordinary build. No answer depends on these.
#pragma once

namespace bloomery {

#ifdef BLOOMERY_NO_SIMD
inline constexpr bool kHasSimd = false;
#else
inline constexpr bool kHasSimd = true;
#endif

// The small modules keep their loops rolled, and copy BLAKE2b's blocks byte by byte.
#ifdef BLOOMERY_SMALL
inline constexpr bool kIsSmall = true;
#define BLOOMERY_UNROLL
#else
inline constexpr bool kIsSmall = false;
#define BLOOMERY_UNROLL _Pragma("GCC unroll 8")
#endif

}  // namespace bloomery
