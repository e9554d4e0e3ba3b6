#include "small.hpp"

// The linker's mark for the end of the module's own data and stack.
extern "C" uint8_t __heap_base;  // NOLINT(bugprone-reserved-identifier)

namespace bloomery::wasm {

const Outcome* outcome(double code, double first, double second, double third, double fourth,
                       double fifth) {
  static Outcome last;
  last = {code, first, second, third, fourth, fifth};
  return &last;
}

const Outcome* outcome(const Error& error) {
  return outcome(static_cast<double>(error.code), addressOf(error.message),
                 addressOf(error.subject), error.values[0], error.values[1]);
}

EXPORT(heapStart)() { return &__heap_base; }

}  // namespace bloomery::wasm
