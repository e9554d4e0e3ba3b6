#include "bloomery/error.hpp"

namespace bloomery {

Failure Error::set(ErrorCode newCode, const char* text, double first, double second) {
  return set(newCode, text, "", first, second);
}

[[gnu::noinline]] Failure Error::set(ErrorCode newCode, const char* text, const char* name,
                                     double first, double second) {
  code = newCode;
  message = text;
  subject = name;
  values[0] = first;
  values[1] = second;
  return {};
}

}  // namespace bloomery
