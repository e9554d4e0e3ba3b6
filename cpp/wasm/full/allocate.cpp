#include "allocate.hpp"

#include <malloc.h>

#include <cstdlib>
#include <utility>

// The module uses emmalloc, which is 2 kB less to download than dlmalloc. But where a free region's
// address plus the request wraps past 2^32, it hands out that region however small it is. Such
// regions are held aside, in a list through their first bytes, until it gives a true answer.
void* bloomery::allocateBlock(size_t size) {
  void* held = nullptr;
  void* block = std::malloc(size);
  for (; block != nullptr && malloc_usable_size(block) < size; block = std::malloc(size)) {
    *static_cast<void**>(block) = std::exchange(held, block);
  }
  while (held != nullptr) std::free(std::exchange(held, *static_cast<void**>(held)));
  return block;
}
