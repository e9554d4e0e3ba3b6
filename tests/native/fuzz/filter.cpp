// The input is a filter file of any kind.
#include "exercise.hpp"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  using namespace bloomery::testing;
  const Data raw(data, data + size);
  const Data repaired = sealed(raw);
  if (raw != repaired) exercise(raw);
  exercise(repaired);
  return 0;
}
