#include "bloomery/fixed_filter.hpp"

#include "format/body.hpp"

namespace bloomery {

bool FixedFilter::copyBody(const Reader& body, Error& error) {
  return body_.assign(body.rest(), error) && viewBody(error);
}

bool FixedFilter::viewBody(Error& error) {
  Reader body(body_.bytes(), error);
  return readView(body);
}

void FixedFilter::writeBody(Writer& body) const { body.bytes(body_.bytes()); }

}  // namespace bloomery
