#include "bloomery/static_filter.hpp"

#include "format/body.hpp"
#include "kinds/owner_type.hpp"

namespace bloomery {

constinit const OwnerType kStaticOwner = ownerType<StaticFilter, StaticBuilder>();

StaticFilter::Pointer StaticFilter::read(const Settings& settings, Reader& body, Error& error) {
  const Bytes bytes = body.rest();
  // Checked where it lies, before anything is allocated.
  auto filter = StaticView().read(settings, body) ? make<StaticFilter>(error, settings) : nullptr;
  return filter && filter->body_.assign(bytes, error) && filter->viewBody(error) ? std::move(filter)
                                                                                 : nullptr;
}

bool StaticFilter::viewBody(Error& error) {
  Reader body(body_.bytes(), error);
  return view_.read(settings(), body);
}

void StaticFilter::writeBody(Writer& body) const { body.bytes(body_.bytes()); }

Stats StaticFilter::stats() const {
  return {.estimatedCount = static_cast<double>(settings().capacity),
          .falsePositiveRate = view_.falsePositiveRate()};
}

}  // namespace bloomery
