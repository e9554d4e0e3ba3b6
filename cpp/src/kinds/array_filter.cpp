#include "bloomery/array_filter.hpp"

#include "format/body.hpp"
#include "schemes/schemes.hpp"

namespace bloomery {

bool ArrayFilter::allocate(uint64_t bitsPerCell, Error& error) {
  const uint64_t size = divideUp(shape_.bitCount * bitsPerCell, 8);
  // Either half of the target may be absent; what is there must be fit to save.
  Settings target = settings();
  if (target.capacity == 0) target.capacity = 1;
  if (std::bit_cast<uint64_t>(target.targetRate) == 0) target.targetRate = 0.5;
  constexpr size_t kLineBytes = 64;
  if (!checkTarget(target, error) || !checkShape(scheme(), shape_, error) ||
      !checkPayload(size, error) || !storage_.resize(size + kLineBytes - 1, error)) {
    return false;
  }
  const size_t skipped = -reinterpret_cast<uintptr_t>(storage_.data()) % kLineBytes;
  cells_ = {storage_.data() + skipped, static_cast<size_t>(size)};
  return true;
}

void ArrayFilter::positions(Bytes key, uint64_t* positions) const {
  forEachPosition(scheme(), shape_.bitCount, shape_.hashCount, hasher().hash(key),
                  [&](uint64_t position) {
                    *positions++ = position;
                    return true;
                  });
}

void ArrayFilter::writeBody(Writer& body) const {
  body.shape(shape_);
  body.bytes(cells());
}

}  // namespace bloomery
