#include "allocate.hpp"

#include <cstdlib>

void* bloomery::allocateBlock(size_t size) { return std::malloc(size); }
