#include "kinds/bloom_view.hpp"

#include "bloomery/filter_view.hpp"

namespace bloomery {

constinit const ViewType kBloomView = viewType<BloomView>();

bool BloomView::read(const Settings& settings, Reader& body) {
  scheme = settings.scheme;
  shape = body.shape(scheme);
  bits = body.bits(shape.bitCount);
  return body.finish();
}

}  // namespace bloomery
