#pragma once

#include <cstddef>

namespace bloomery {

// A block for std::free, or null. The WebAssembly modules have their own definition.
void* allocateBlock(size_t size);

}  // namespace bloomery
