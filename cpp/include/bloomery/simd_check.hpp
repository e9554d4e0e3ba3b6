#pragma once

namespace bloomery {

// Whether every SIMD path gives a known answer. Some WebAssembly engines have computed SIMD
// wrongly, and a filter on such an engine would deny its members.
[[nodiscard]] bool checkSimd();

}  // namespace bloomery
