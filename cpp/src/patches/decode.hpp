// The steps of applyPatch, for a caller that checks the base and the result by itself.
#pragma once

#include "bloomery/bytes.hpp"

namespace bloomery {

// Whether the patch is whole, and of a version that this release reads.
[[nodiscard]] bool checkPatch(Bytes patch, Error& error);

// Fills the empty `result` from a checked patch and an intact file. The result is not checked: from
// a hostile patch, it may be any bytes.
[[nodiscard]] bool decodePatch(Bytes file, Bytes patch, Buffer& result, Error& error);

}  // namespace bloomery
