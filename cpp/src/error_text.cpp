#include <cstdio>

#include "bloomery/error.hpp"

namespace bloomery {

std::string Error::text() const {
  std::string filled;
  size_t used = 0;
  for (const char* at = message; *at != '\0'; ++at) {
    if (*at == '$') {
      filled += subject;
    } else if (*at == '%' && used < std::size(values)) {
      char digits[32];
      std::snprintf(digits, sizeof digits, "%.16g", values[used++]);
      filled += digits;
    } else {
      filled += *at;
    }
  }
  return filled;
}

}  // namespace bloomery
